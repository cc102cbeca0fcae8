package textfile

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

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
		text, err = e.charset.NewEncoder().Bytes(text)
		if err != nil {
			return nil, errors.New("the text does not fit the file's encoding; save the file as UTF-8")
		}
	}
	return append([]byte(e.bom), text...), nil
}
