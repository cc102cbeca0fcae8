package formats

import (
	"plumbline/data/baseline"
	"plumbline/data/baseline/jsonsyntax"
	"plumbline/data/baseline/plain"
	"plumbline/data/vllm"
)

// Baselines returns the syntaxes and layouts of baseline files.
func Baselines() baseline.Formats {
	return baseline.Formats{
		Syntaxes: []baseline.Syntax{
			jsonsyntax.Syntax{},
		},
		Layouts: []baseline.Layout{
			vllm.Layout{},
			plain.Layout{},
		},
	}
}
