package cli

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/model"
	"plumbline/model/words"
)

// object is what a script reads: a JSON object with its fields in order, or a line of CSV. The nil object is null.
type object []field

type field struct {
	name  string
	value any // whatever JSON can encode
}

func objects[T any](items []T, objectOf func(T) object) []object {
	all := make([]object, len(items))
	for i, item := range items {
		all[i] = objectOf(item)
	}
	return all
}

func (o object) with(more object) object { return slices.Concat(o, more) }

// orNull is null in place of an empty text or date.
func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

// MarshalJSONTo implements json.MarshalerTo.
func (o object) MarshalJSONTo(out *jsontext.Encoder) error {
	if o == nil {
		return out.WriteToken(jsontext.Null)
	}
	if err := out.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, f := range o {
		if err := out.WriteToken(jsontext.String(f.name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(out, f.value); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndObject)
}

// json escapes the characters that JSON allows, but a terminal would obey.
func (o object) json() string {
	encoded, err := json.Marshal(o, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // every value encodes, and model.Number keeps NaN out
	}
	var out strings.Builder
	out.Grow(len(encoded) + 1)
	for _, r := range string(encoded) {
		if r != '\n' && words.Unsafe(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	out.WriteByte('\n')
	return out.String()
}

// asCSV writes some of the objects' fields, whose names are given with spaces between them.
func asCSV(lines []object, columns string) string {
	names := strings.Fields(columns)
	records := [][]string{names}
	for _, line := range lines {
		records = append(records, words.Each(names, line.cell))
	}
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(records) // a strings.Builder cannot fail
	return out.String()
}

// cell spells the last field of a name, so that a list or an object can be given a text for CSV.
// Text that a spreadsheet would run as a formula gets a leading apostrophe.
func (o object) cell(name string) string {
	var text string
	for _, f := range o {
		if f.name != name {
			continue
		}
		switch value := f.value.(type) {
		case model.Number:
			return value.String()
		case nil:
		default:
			text = words.Clean(fmt.Sprint(value))
		}
	}
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + text
	}
	return text
}

// headerJSON is what every command that reads results says about them.
func headerJSON(header model.Header) object {
	window := object{
		{"from", orNull(header.Window.From)},
		{"to", orNull(header.Window.To)},
		{"first_build", orNull(header.Window.FirstBuild)},
		{"last_build", orNull(header.Window.LastBuild)},
	}
	return object{{"window", window}, {"warnings", objects(header.Warnings, warningJSON)}}
}

func warningJSON(w model.Warning) object {
	return object{{"id", w.ID()}, {"file", w.File}, {"message", w.Message}, {"skipped", w.Skipped}}
}

// identityJSON says which row an entry is about.
func identityJSON(row *model.Row) object {
	return object{
		{"id", row.ID},
		{"model", row.Model},
		{"config", row.Config},
		{"metric", row.Metric},
		{"hardware", orNull(row.Hardware)},
	}
}
