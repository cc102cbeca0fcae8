package model

import (
	"slices"
	"testing"
)

func TestInOrderRemovesOnlyWhatAnotherFileRepeats(t *testing.T) {
	run := func(file, build string, at int64, value float64) *Run {
		return &Run{File: file, Build: &Build{ID: build}, At: at, Metrics: []string{"m"}, Values: []float64{value}}
	}
	for name, c := range map[string]struct {
		runs []*Run
		want []string // the files of the runs that stay
	}{
		"by time":           {[]*Run{run("a", "", 2, 1), run("b", "", 1, 1)}, []string{"b", "a"}},
		"a copy":            {[]*Run{run("b", "", 1, 1), run("a", "", 1, 1)}, []string{"a"}},
		"a copy of a build": {[]*Run{run("a", "", 1, 1), run("b", "7", 1, 1)}, []string{"b"}},
		"two builds":        {[]*Run{run("a", "8", 1, 1), run("b", "7", 1, 1)}, []string{"b", "a"}},
		"equal lines":       {[]*Run{run("a", "", 1, 1), run("a", "", 1, 1)}, []string{"a", "a"}},
	} {
		var got []string
		for _, kept := range InOrder(c.runs) {
			got = append(got, kept.File)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
