package results

import (
	"bytes"
	"slices"

	"plumbline/model"
)

// catalog puts questions to all the formats, in order.
type catalog struct {
	formats    []Format
	named      []NamedFormat
	quotedKeys [][]byte
}

func newCatalog(formats []Format) *catalog {
	c := &catalog{formats: formats}
	for _, format := range formats {
		if named, ok := format.(NamedFormat); ok {
			c.named = append(c.named, named)
		}
		if json, ok := format.(JSONFormat); ok {
			for _, key := range json.TypicalKeys() {
				c.quotedKeys = append(c.quotedKeys, []byte(`"`+key+`"`))
			}
		}
	}
	return c
}

// formatOf returns the first format that recognises a file, or nil.
func (c *catalog) formatOf(f *File) Format {
	for _, format := range c.formats {
		if format.Recognises(f) {
			return format
		}
	}
	return nil
}

func (c *catalog) readName(name string) (date model.Date, isResult bool) {
	for _, format := range c.named {
		if date, isResult := format.ReadName(name); isResult {
			return date, true
		}
	}
	return 0, false
}

func (c *catalog) hasTypicalKey(text []byte) bool {
	return slices.ContainsFunc(c.quotedKeys, func(key []byte) bool { return bytes.Contains(text, key) })
}
