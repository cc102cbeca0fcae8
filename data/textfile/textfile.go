// Package textfile reads text in the encodings that people's tools save, and writes it back in the same one.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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

// Head returns the first bytes of a file.
func Head(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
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

// Encoding is how a file's text is stored. The zero Encoding is plain UTF-8.
type Encoding struct {
	bom     string
	charset encoding.Encoding
}

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	marked  = []Encoding{{"\xef\xbb\xbf", nil}, {"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE}}
)

func detect(raw []byte) Encoding {
	for _, candidate := range marked {
		if bytes.HasPrefix(raw, []byte(candidate.bom)) {
			return candidate
		}
	}
	switch {
	case len(raw) >= 4 && raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		return Encoding{charset: utf16LE}
	case len(raw) >= 4 && raw[0] == 0 && raw[1] != 0 && raw[2] == 0:
		return Encoding{charset: utf16BE}
	case !utf8.Valid(raw):
		return Encoding{charset: charmap.Windows1252}
	}
	return Encoding{}
}

// Decode returns raw as UTF-8 without a byte-order mark. What is neither UTF-8 nor
// UTF-16 is taken for Windows-1252. The result may share raw's memory.
func Decode(raw []byte) ([]byte, Encoding) {
	found := detect(raw)
	text := raw[len(found.bom):]
	if found.charset != nil {
		if decoded, err := found.charset.NewDecoder().Bytes(text); err == nil {
			text = decoded
		}
	}
	return text, found
}

// Encode is the inverse of Decode.
func (e Encoding) Encode(text []byte) ([]byte, error) {
	if e.charset != nil {
		var err error
		if text, err = e.charset.NewEncoder().Bytes(text); err != nil {
			return nil, errors.New("the text does not fit the file's encoding; save the file as UTF-8")
		}
	}
	return append([]byte(e.bom), text...), nil
}

// Position returns the line and column of an offset, both counted from 1.
func Position(text []byte, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
}

// ConflictLine returns the line of the first git conflict marker, or 0.
func ConflictLine(text []byte) int {
	first := 0
	for _, marker := range []string{"<<<<<<<", "=======", ">>>>>>>"} {
		at := 0
		if !bytes.HasPrefix(text, []byte(marker)) {
			if at = bytes.Index(text, []byte("\n"+marker)) + 1; at == 0 {
				continue
			}
		}
		if line, _ := Position(text, at); first == 0 || line < first {
			first = line
		}
	}
	return first
}
