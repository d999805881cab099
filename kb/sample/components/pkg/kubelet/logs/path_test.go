package logs

import "testing"

func TestPathStaysInside(t *testing.T) {
	if _, err := Path("../secrets"); err != ErrOutside {
		t.Errorf("got %v, want ErrOutside", err)
	}
}
