// Package yamlsyntax reads and edits baseline files that are written in YAML.
package yamlsyntax

import (
	"bytes"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"plumbline/data/baseline"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Syntax is YAML.
type Syntax struct{}

// Extensions implements baseline.Syntax.
func (Syntax) Extensions() []string { return []string{".yaml", ".yml"} }

// Parse implements baseline.Syntax. Aliases and merge keys are expanded, within the limits of any file.
func (Syntax) Parse(text []byte) (baseline.Node, error) {
	// The parser reads YAML 1.2, but refuses a file that says so. No offset moves.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.Replace(text, []byte("%YAML 1.2"), []byte("%YAML 1.1"), 1)))
	var root *yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return baseline.Node{}, &textfile.Fault{Line: 1, Column: 1, Cause: "the file is empty"}
		case errors.Is(err, io.EOF):
			return convert(text, root)
		case err != nil:
			return baseline.Node{}, faultOf(err)
		case document.Content[0].ShortTag() == "!!null":
		case root != nil:
			return baseline.Node{}, faultAt(&document, "a second document begins; give each a file of its own")
		default:
			root = document.Content[0]
		}
	}
}

var placedError = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

func faultOf(err error) error {
	parts := placedError.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[1])
	return &textfile.Fault{Line: max(line, 1), Column: 1, Cause: parts[2]}
}

func faultAt(node *yaml.Node, cause string) error {
	return &textfile.Fault{Line: node.Line, Column: node.Column, Cause: cause}
}

// leadingZero is eight in YAML 1.1, and ten in 1.2, when it matches 010.
var leadingZero = regexp.MustCompile(`^[-+]?0[0-9_]+$`)

// readNumber gives NaN for what is no number, or not the same one in every version of YAML.
func readNumber(text string) float64 {
	if leadingZero.MatchString(text) {
		return math.NaN()
	}
	return baseline.ReadGrouped(text, "x")
}

// Spell implements baseline.Syntax.
func (Syntax) Spell(value model.Number, old baseline.Node, hint string) string {
	var text string
	switch {
	case !value.Known && hint == baseline.Blank:
		return ""
	case !value.Known && slices.Contains([]string{"~", "Null", "NULL"}, hint):
		text = hint
	case !value.Known:
		text = "null"
	case readNumber(hint) == value.Value:
		text = hint
	default:
		text = baseline.SpellLike(value.Value, old)
	}
	if len(old.Raw) == 0 {
		return " " + text // it follows its colon directly
	}
	return text
}
