package config

import (
	"strings"
	"testing"
)

func TestLayoutsAndSourcesAreChecked(t *testing.T) {
	const good = "files = 'a/*.json'\nnumbers = '{metric}'\n"
	for text, want := range map[string]string{
		"[[layout]]\nnumbers = '{metric}'":                  "[[layout]] number 1: it needs files",
		"[[source]]\nfiles = 'a'":                           "[[source]] number 1: it needs numbers",
		"[[layout]]\nfiles = 'a/{b'\nnumbers = '{metric}'":  "is malformed: a { is not closed",
		"[[layout]]\n" + good + "better = 'less'":           `better is "less"`,
		"[[layout]]\n" + good + "unit = 'apples'":           `unit is "apples"`,
		"[[layout]]\n" + good + "set = { model = '{m}' }":   "set.model uses {m}, which no pattern captures",
		"[[layout]]\n" + good + "fields = { model = 'm' }":  `did you mean "fields", in the source table?`,
		"[[source]]\n" + good + "ignor = 'a'":               `did you mean "ignore"?`,
		"[[source]]\n" + good + "fields = { date = 'a//' }": "fields.date: the pattern",
	} {
		if _, err := Parse("p.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	c, err := Parse("sub/p.toml", []byte("[[source]]\n"+good+"unset = 0\nignore = 'n_*'"))
	if err != nil {
		t.Fatal(err)
	}
	if m := c.SourceMappings[0]; !m.Unset.Known || !m.Ignores("n_runs") || len(c.Roots(c.SourceMappings)) != 1 {
		t.Errorf("got %+v", m)
	}
}
