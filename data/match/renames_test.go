package match

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/model"
)

func TestWhichNamesAreAskedAbout(t *testing.T) {
	const short = `{"chat": {"short": {"latency_ms": 100}}}`
	const both = `{"chat": {"short": {"latency_ms": 100}, "brief": {"latency_ms": 100}}}`
	ran := func(name string, from, to int, value string) string {
		return onDays(from, to, "2026-06-0#,"+name+","+value+"\n")
	}
	old := ran("chat,short", 1, 4, "100")
	for name, c := range map[string]struct{ baselines, runs, want string }{
		"a config":             {short, old + ran("chat,brief", 5, 8, "101"), "chat short → chat brief"},
		"a model":              {short, old + ran("talk,short", 5, 8, "101"), "chat → talk"},
		"and a regression":     {short, old + ran("chat,brief", 5, 8, "150"), "chat short → chat brief"},
		"after a pause":        {short, old + "2026-07-20,chat,brief,101\n", "chat short → chat brief"},
		"another level":        {short, old + ran("chat,brief", 5, 8, "900"), ""},
		"side by side":         {short, old + ran("chat,brief", 4, 8, "101"), ""},
		"both have baselines":  {both, old + ran("chat,brief", 5, 8, "101"), ""},
		"other configs":        {short, old + ran("talk,long", 5, 8, "101"), ""},
		"never ran, misspelt":  {short, ran("chat,shrot", 1, 8, "900"), "chat short → chat shrot"},
		"never ran, its level": {short, ran("org/talk,short", 1, 8, "90"), "chat → org/talk"},
		"the likeliest first": {
			short, old + ran("chat,a", 1, 4, "150") + ran("chat,brief", 5, 8, "101"),
			"chat short → chat brief; chat a → chat brief",
		},
	} {
		files := map[string]string{"b/b.json": c.baselines, "r/r.csv": "date,model,config,latency_ms\n" + c.runs}
		if got := spelled(planWith(t, "", files).Questions); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func spelled(renames []model.Rename) string {
	var texts []string
	for _, r := range renames {
		texts = append(texts, fmt.Sprintln(r.Old.Test, r.Old.Case, "→", r.New.Test, r.New.Case))
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.Join(texts, ";")), " "), " ;", "; ")
}

func TestAnOlderOmniResultNamesItsTestInItsFileName(t *testing.T) {
	files := project{"b/a.json": omniBaseline}.withOmni("test_m", 4, 8)
	for _, name := range sortedKeys(files) {
		if name >= "r/101" && name < "r/105" {
			files[strings.Replace(name, "test_m", "test_old", 1)] = files[name]
			delete(files, name)
		}
	}
	request := files.request(t)
	documents, _ := request.Documents()
	before, err := Plan(t.Context(), request, documents, RowsOnly)
	if err != nil || spelled(before.Questions) != "test_old → test_m" {
		t.Fatal(before.Questions, err)
	}
	request.Config.Aliases.Renames.Same = before.Questions
	after, err := Plan(t.Context(), request, documents, RowsOnly)
	if err != nil || after.Rows()[0].N != 8 || len(after.Warnings) > 0 {
		t.Error(evidence(after), err)
	}
}

func TestWhichChangesAreRenames(t *testing.T) {
	read := func(text string) contents {
		document, err := formats.Baselines().Parse("b.json", "b.json", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return contentsOf([]*baseline.Document{document})
	}
	before := read(`{"m": {"a": {"qps": 1}, "b": {"qps": 2}, "c": {"qps": 2}}}`)
	for after, want := range map[string]string{
		`{"m": {"x": {"qps": 1}, "b": {"qps": 2}, "c": {"qps": 2}}}`: "m a → m x",
		`{"n": {"a": {"qps": 1}, "b": {"qps": 2}, "c": {"qps": 2}}}`: "m → n",
		`{"m": {"x": {"qps": 3}, "b": {"qps": 2}, "c": {"qps": 2}}}`: "",
		`{"m": {"a": {"qps": 1}, "x": {"qps": 2}, "y": {"qps": 2}}}`: "",
		`{"m": {"a": {"qps": 1}, "x": {"qps": 1}}}`:                  "",
	} {
		if got := spelled(renamesBetween(before, read(after))); got != want {
			t.Errorf("%s: %q, want %q", after, got, want)
		}
	}
}
