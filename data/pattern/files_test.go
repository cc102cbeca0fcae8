package pattern_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

func TestFilesAreFoundAndMatchedAlike(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"p/a/v.json", "p/b/deep/v.json", "p/.old/v.json", "p/l4.yaml", ".ci/v.csv"} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil || os.WriteFile(name, nil, 0o666) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for text, want := range map[string]string{
		"p/{model}/v.json":    "p/a/v.json[{model a}]",
		"p/**/v.json":         "p/a/v.json[] p/b/deep/v.json[]",
		"**/{model}/v.*":      "p/a/v.json[{model a}] p/b/deep/v.json[{model deep}]",
		"p/b/**":              "p/b/deep/v.json[]",
		`.\p\{hardware}.yaml`: "p/l4.yaml[{hardware l4}]",
		".ci/v.csv":           ".ci/v.csv[]",
		"p/*/w.json":          `the pattern "p/*/w.json" matches nothing: at p/a/, it finds only v.json`,
		"p/c/v.json":          `the pattern "p/c/v.json" matches nothing: at p/, it finds only a, b, l4.yaml`,
	} {
		files, err := pattern.ParseFiles(text)
		if err != nil {
			t.Fatal(err)
		}
		found, err := files.Find(baseline.Disk{}, files.RootFrom("."))
		var got []string
		if err != nil {
			got = append(got, err.Error())
		}
		for _, file := range found {
			below, _ := filepath.Rel(files.Root, file.Location)
			captures, fits := files.Match(filepath.ToSlash(below))
			if !fits || fmt.Sprint(captures) != fmt.Sprint(file.Captures) {
				t.Errorf("%s finds %v, and matches it as %v, %v", text, file, captures, fits)
			}
			got = append(got, fmt.Sprint(filepath.ToSlash(file.Location), file.Captures))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}
