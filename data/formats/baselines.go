package formats

import (
	"plumbline/data/baseline"
	"plumbline/data/baseline/csvsyntax"
	"plumbline/data/baseline/jsonsyntax"
	"plumbline/data/baseline/plain"
	"plumbline/data/baseline/sglang"
	"plumbline/data/baseline/tomlsyntax"
	"plumbline/data/baseline/yamlsyntax"
	"plumbline/data/vllm"
)

// Baselines returns the syntaxes and the built-in layouts of baseline files.
func Baselines() baseline.Formats {
	return baseline.Formats{
		Syntaxes: []baseline.Syntax{
			jsonsyntax.Syntax{},
		},
		LayoutSyntaxes: []baseline.Syntax{
			yamlsyntax.Syntax{},
			tomlsyntax.Syntax{},
			csvsyntax.Syntax{},
		},
		Layouts: []baseline.Layout{
			vllm.Layout{},
			sglang.Layout{},
			plain.Layout{},
		},
	}
}
