package config

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const example = "baselines = 'tests\\perf'\r\n" +
	"[rule]\r\nmargin_pct = 2\r\n" +
	"[[metric]]\r\nmatch = \"*/op\"\r\nbetter = \"lower\"\r\n" +
	"[[model]]\r\nname = \"Né\"\r\nmatch = [\"*Image*\"]\r\nrule = { min_runs = 3 }\r\n"

func TestAConfigurationAsWindowsSavesIt(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example)
	for _, text := range []string{example, "\ufeff" + example, wide} {
		c, err := Parse(filepath.Join("top", FileName), []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		m := c.ModelFor("Qwen/Qwen-Image-Edit")
		overrides, _ := c.OverridesFor(m, "hits/op")
		rule := overrides.Rule(16)
		if m.Name != "Né" || c.Direction("hits/op") != "lower" {
			t.Errorf("the tables were misread: %+v", c)
		}
		if want := filepath.Join("top", "tests", "perf"); c.Baselines[0] != want {
			t.Errorf("the baselines are at %s, want %s", c.Baselines[0], want)
		}
		if rule.MarginPct != 2 || rule.MinRuns != 3 || rule.MaxMissingDays != 6 {
			t.Errorf("the rule is %+v", rule)
		}
	}
}

func TestFaultsNameTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"[rule]\nmargin = 5":   `plumbline.toml:2: unknown key "rule.margin"; did you mean "margin_pct"?`,
		"margin_pct = 5":       `did you mean "margin_pct", in the rule table?`,
		"[rule]\nresults = []": `did you mean "results", above the first table?`,
		"[[models]]":           `did you mean "model"?`,
		"[[model]]\nname = 'a'\nrule = { min_run = 1 }":  `did you mean "min_runs"?`,
		"hardware = 'A100'":                              "as a table with keys such as default",
		"[rule]\nmargin_pct = \"5%\"":                    "plumbline.toml:2:14: this is a TOML string; write a number",
		"[rule]\nmargin_pct = nan":                       "margin_pct is NaN",
		"[rule]\npolicy = 'gaurd'":                       "choose from [guard ratchet]",
		"[[metric]]\nmatch = 'a'\nbetter = 'less'":       `"higher" or "lower"`,
		"[[model]]\nname = 'a'\n[[model]]\nname = 'a'":   "a name of its own",
		"[[model]]\nname = 'a'\nmatch = '['":             "malformed",
		"results = [\"C:\\nightly\\data\"]":              "single quotes",
		"results =\u00a0[]":                              "no-break space",
		"[links]\nbuild = 'javascript:{build}'":          "must start with https://",
		"a = " + strings.Repeat("[", 100000):             "limited to",
		"<<<<<<< ours\nresults = []\n=======\n>>>>>>> x": "plumbline.toml:1: git conflict",
	} {
		if _, err := Parse(FileName, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: %v, want %s", text, err, want)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add([]byte(example))
	f.Add([]byte("[hardware]\naliases = { \"910\" = \"A3\" }\n[read]\ndecimal = \",\"\nx.y = 1"))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := Parse(FileName, text)
		if err != nil {
			if !strings.Contains(err.Error(), FileName) {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		if overrides, _ := c.OverridesFor(c.ModelFor("m"), "x"); overrides.Check() != nil {
			t.Fatalf("it accepted %+v", overrides)
		}
	})
}

func TestTheRepositoryIsRelativeToTheConfiguration(t *testing.T) {
	c, err := Parse("perf/plumbline.toml", []byte("[git]\nbranch = 'trunk'\nrepo = '../engine'"))
	if err != nil {
		t.Fatal(err)
	}
	if want := (Git{Branch: "trunk", Repo: "engine"}); c.Git != want {
		t.Errorf("got %+v, want %+v", c.Git, want)
	}
}
