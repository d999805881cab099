// Package logs finds containers' log files.
package logs

import (
	"errors"
	"path"
)

// ErrOutside is returned for a name that leaves the log folder.
var ErrOutside = errors.New("log name leaves the log folder")

// Path is where the log called name lies.
func Path(name string) (string, error) {
	if escapes(name) {
		return "", ErrOutside
	}
	return path.Join("/var/log/pods", name), nil
}

func escapes(name string) bool {
	return name == ".." || path.Base(name) != name
}
