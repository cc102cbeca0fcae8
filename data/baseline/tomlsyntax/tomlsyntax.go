// Package tomlsyntax reads and edits baseline files that are written in TOML.
package tomlsyntax

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"plumbline/data/baseline"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Syntax is TOML.
type Syntax struct{}

// Extensions implements baseline.Syntax.
func (Syntax) Extensions() []string { return []string{".toml"} }

// Parse implements baseline.Syntax.
func (Syntax) Parse(text []byte) (baseline.Node, error) {
	b := builder{text: text}
	root := &value{Node: baseline.Node{Kind: baseline.Object}}
	table := root
	var parser unstable.Parser
	parser.Reset(text)
	for b.fault == nil && parser.NextExpression() {
		table = b.take(parser.Expression(), root, table)
	}
	if b.fault != nil {
		return baseline.Node{}, b.fault
	}
	// Only the decoder knows the rules about defining a table twice, and gives every fault its place.
	var decoded map[string]any
	err := toml.Unmarshal(text, &decoded)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := fault.Position()
		err = &textfile.Fault{Line: line, Column: column, Cause: strings.TrimPrefix(fault.Error(), "toml: ")}
	}
	return root.node(), err
}

func readNumber(text string) float64 { return baseline.ReadGrouped(text, "xob") }

// Spell implements baseline.Syntax. TOML has no null, so a file that is given one no longer reads.
func (Syntax) Spell(value model.Number, old baseline.Node, hint string) string {
	switch {
	case !value.Known:
		return "null"
	case readNumber(hint) == value.Value:
		return hint
	}
	return baseline.SpellLike(value.Value, old)
}
