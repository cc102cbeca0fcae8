package cli

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/model"
)

// AsJSON writes a value indented, escaping the characters that JSON allows but a terminal would obey.
func AsJSON[T any](value T) []byte {
	encoded, err := json.Marshal(value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // every output type encodes, and model.Number keeps NaN out
	}
	return append(replaceUnsafe(encoded, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }), '\n')
}

// optional is text that is null in JSON when empty.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// orEmpty undoes optional.
func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}

type warningJSON struct {
	ID      string `json:"id"`
	File    string `json:"file"`
	Message string `json:"message"`
	Skipped bool   `json:"skipped"`
}

func newWarningJSON(w model.Warning) warningJSON {
	return warningJSON{ID: w.ID(), File: w.File, Message: w.Message, Skipped: w.Skipped}
}

type windowJSON struct {
	From       *string `json:"from"`
	To         *string `json:"to"`
	FirstBuild *string `json:"first_build"`
	LastBuild  *string `json:"last_build"`
}

// headerJSON is what every command that reads results says about them.
type headerJSON struct {
	Window   windowJSON    `json:"window"`
	Warnings []warningJSON `json:"warnings"`
}

func newHeaderJSON(header model.Header) (out headerJSON) {
	out.Window = windowJSON{
		From:       optional(header.Window.From.String()),
		To:         optional(header.Window.To.String()),
		FirstBuild: optional(header.Window.FirstBuild),
		LastBuild:  optional(header.Window.LastBuild),
	}
	for _, warning := range header.Warnings {
		out.Warnings = append(out.Warnings, newWarningJSON(warning))
	}
	return out
}

// identityJSON says which row an entry is about.
type identityJSON struct {
	ID       model.RowID `json:"id"`
	Model    string      `json:"model"`
	Config   string      `json:"config"`
	Metric   string      `json:"metric"`
	Hardware *string     `json:"hardware"`
}

func newIdentityJSON(row *model.Row) identityJSON {
	return identityJSON{
		ID:       row.ID,
		Model:    row.Model,
		Config:   row.Config,
		Metric:   row.Metric,
		Hardware: optional(row.Hardware),
	}
}
