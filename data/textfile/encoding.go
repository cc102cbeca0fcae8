package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding marks bytes that are neither UTF-8 nor what a byte-order mark says.
var ErrEncoding = errors.New("it is not UTF-8 text; save it as UTF-8")

// marked holds the encodings by their byte-order marks.
var marked = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Decode returns raw as UTF-8 without a byte-order mark. With ErrEncoding it still returns the bytes, whose ASCII
// may show what kind of file this is.
func Decode(raw []byte) ([]byte, error) {
	text := bytes.TrimPrefix(raw, []byte("\ufeff"))
	if !utf8.Valid(text) { // decoding copies, and a result may have 128 MiB
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // neither of these can fail
		if !utf8.Valid(text) {
			return text, ErrEncoding
		}
	}
	if bytes.Contains(text, []byte{0}) {
		return text, fmt.Errorf("%w, without zero bytes", ErrEncoding)
	}
	return text, nil
}

// EncodeLike is the inverse of Decode: it gives text the encoding and the byte-order mark of the original.
func EncodeLike(original, text []byte) ([]byte, error) {
	for mark, charset := range marked {
		if bytes.HasPrefix(original, []byte(mark)) {
			return charset.NewEncoder().Bytes(text)
		}
	}
	return text, nil
}
