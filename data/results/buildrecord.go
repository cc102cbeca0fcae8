package results

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// BuildRecord is what `record` and `fetch` write in a build file.
type BuildRecord struct {
	Date     string `json:"date"`
	Build    string `json:"build,omitempty"`
	Commit   string `json:"commit,omitempty"`
	Branch   string `json:"branch,omitempty"`
	Hardware string `json:"hardware,omitempty"`
	URL      string `json:"url,omitempty"`
	// Fetched says which attempt at the build was fetched, and which of its artifacts.
	Fetched string `json:"fetched,omitempty"`
}

// Encode returns the file's content.
func (b BuildRecord) Encode() []byte {
	text, _ := json.Marshal(b, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)) // any text is allowed
	return append(text, '\n')
}
