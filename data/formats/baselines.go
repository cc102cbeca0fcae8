package formats

import (
	"plumbline/data/baseline"
	"plumbline/data/baseline/csvsyntax"
	"plumbline/data/baseline/jsonsyntax"
	"plumbline/data/baseline/plain"
	"plumbline/data/baseline/sglang"
	"plumbline/data/baseline/tomlsyntax"
	"plumbline/data/baseline/yamlsyntax"
	"plumbline/data/results"
	"plumbline/data/results/bencher"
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
		HarnessOf: harnessOf,
	}
}

func harnessOf(raw []byte) baseline.Harness {
	// Under this name, Bencher's format claims only what has a sure sign of it.
	format := results.FormatOf("baselines.json", raw, Results())
	if format == nil || format.Name == Table {
		return baseline.Harness{}
	}
	return baseline.Harness{Name: format.Name, MayBeBaseline: format.Name == bencher.Format.Name}
}
