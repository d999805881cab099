package fmt // import "fmt"

import "errors"

func Errorf(format string, values ...any) error { return errors.New(Sprintf(format, values...)) }
