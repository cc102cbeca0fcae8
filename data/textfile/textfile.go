// Package textfile reads text in UTF-8, or in what its byte-order mark says, and writes it back the same way.
package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// MaxSize is the largest file that plumbline reads.
const MaxSize = 128 << 20

// ErrTooLarge marks a file past MaxSize.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB; split it", MaxSize>>20)

// Read returns a regular file's bytes, without reading one that is too large.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxSize:
		return nil, ErrTooLarge
	}
	return os.ReadFile(path)
}

// Cause strips the path from a file error, for messages that name the file themselves.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

// ReadText returns a file's decoded text. Its error gives the cause alone, without the path.
func ReadText(path string) ([]byte, error) {
	raw, err := Read(path)
	if err != nil {
		return nil, Cause(err)
	}
	return Decode(raw)
}
