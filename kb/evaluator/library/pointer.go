package pointer // import "k8s.io/utils/pointer"

func Bool(value bool) *bool          { return &value }
func BoolPtr(value bool) *bool       { return &value }
func String(value string) *string    { return &value }
func StringPtr(value string) *string { return &value }
