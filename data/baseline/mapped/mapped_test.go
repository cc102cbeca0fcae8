package mapped_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/formats"
	"plumbline/data/pattern"
)

// numbersOf writes one file, and spells the numbers that a layout finds in it.
func numbersOf(t *testing.T, spec pattern.Spec, name, content string) ([]string, error) {
	t.Helper()
	home := t.TempDir()
	location := filepath.Join(home, name)
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(location, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	files, err := mapped.Files(baseline.Disk{}, home, []*pattern.Mapping{spec.MustCompile()})
	if err != nil {
		return nil, err
	}
	document, err := formats.Baselines().Through(files[0].Layout).Parse(files[0].Name, name, []byte(content))
	if err != nil {
		return nil, err
	}
	var found []string
	for _, c := range document.Cases {
		for _, number := range c.Numbers {
			found = append(found, fmt.Sprint(c.ModelID, "|", c.Key, "|", number.Bucket, "|", number.Metric))
		}
	}
	return found, nil
}

func TestNamesComeFromThePathTheKeysAndTheFields(t *testing.T) {
	spec := pattern.Spec{
		Files:   []string{"cases/{model}/b.json"},
		Numbers: []string{"{hardware}/[name={config},size={size}]/expected_{metric}"},
		Ignores: func(metric string) bool { return metric == "runs" },
	}
	got, err := numbersOf(t, spec, "cases/chat/b.json",
		`{"L4": [{"name": "a/b", "size": 32, "expected_ms": 1, "expected_runs": 5, "other": 2}]}`)
	if want := []string{"chat|a/b size=32|L4|ms"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestALayoutThatDoesNotFitSaysWhy(t *testing.T) {
	for _, c := range []struct{ files, numbers, want string }{
		{"*.yaml", "*/{metric}", "b.json"},
		{"*.json", "perf/{metric}", "it looks for perf and finds the keys a, b"},
		{"*.json", "*/{metric}", "/a/ms and /b/ms are both"},
	} {
		spec := pattern.Spec{Files: []string{c.files}, Numbers: []string{c.numbers}}
		_, err := numbersOf(t, spec, "b.json", `{"a": {"ms": 1}, "b": {"ms": 2}}`)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %s: got %v, want %s", c.numbers, c.files, err, c.want)
		}
	}
}

func TestATableWhoseCellsAreInDoubtIsRefused(t *testing.T) {
	spec := pattern.Spec{Files: []string{"*.csv"}, Numbers: []string{"[name={config},metric={metric}]/value"}}
	for content, want := range map[string]string{
		"name,metric,value\nb,ms,2\na,ms,1,250\n":   "the line has 4 cells for 3 columns",
		"name,metric,value,\nb,ms,2,\na,ms,1,250\n": "the line has 4 cells for 3 columns",
		"name,metric,value,value\na,ms,1,2\n":       `the column "value" is there twice`,
		"name,name,metric,value\na,b,ms,2\n":        `the column "name" is there twice`,
		"name,metric,value\na,ms,1,,\n":             "<nil>",
		"name,metric,value,note,note\na,ms,1\n":     "<nil>",
	} {
		if _, err := numbersOf(t, spec, "b.csv", content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
