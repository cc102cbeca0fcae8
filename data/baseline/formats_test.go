package baseline_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/model"
)

// assignments is a syntax of NAME = NUMBER lines, which cannot add or remove one.
type assignments struct{}

func (assignments) Extensions() []string { return []string{".conf"} }

func (assignments) Style() baseline.Style { return baseline.Style{} }

func (assignments) Spell(value model.Number, _ baseline.Node, _ string) string { return value.String() }

func (assignments) Parse(text []byte) (baseline.Node, error) {
	root := baseline.Node{Kind: baseline.Object, Raw: text}
	for _, at := range regexp.MustCompile(`(\w+) *= *(\S+)`).FindAllSubmatchIndex(text, -1) {
		node := baseline.Node{Kind: baseline.Numeric, Key: string(text[at[2]:at[3]])}
		node.Raw, node.Start = text[at[4]:at[5]], at[4]
		node.Float, _ = strconv.ParseFloat(string(node.Raw), 64)
		root.Children = append(root.Children, node)
	}
	return root, nil
}

// oneCase is a layout in which every number at the top is a metric of one case.
type oneCase struct{}

func (oneCase) Traits() baseline.Traits { return baseline.Traits{Name: "one case", Shape: "metrics"} }

func (oneCase) Read(file baseline.File) ([]*baseline.Case, error) {
	c := baseline.NewNamedCase("m", "c")
	c.Block = nil
	for _, member := range file.Root.Members() {
		if err := c.AddNumber(baseline.Number{Metric: member.Key, Loads: []int{0}}, &member); err != nil {
			return nil, err
		}
	}
	if len(c.Numbers) == 0 {
		return nil, baseline.ErrNotBaseline
	}
	return []*baseline.Case{c}, nil
}

func TestAnotherSyntaxAndLayoutNeedOnlyBeListed(t *testing.T) {
	known := formats.Baselines()
	known.Syntaxes = append(known.Syntaxes, assignments{})
	known.Layouts = append([]baseline.Layout{oneCase{}}, known.Layouts...)
	for name, text := range map[string]string{"b.conf": "qps  = 7 # kept\n", "b.json": `{"qps": 7}`} {
		document, err := known.Parse(name, name, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		ref := &refsOf(document)[0]
		edited, err := document.Edited([]baseline.Target{{Ref: ref, Value: model.Some(8.5)}})
		if want := strings.Replace(text, "7", "8.5", 1); err != nil || string(edited.Raw) != want {
			t.Errorf("%s: %v, want %s", name, err, want)
		}
		if name == "b.conf" {
			_, err := document.Edited([]baseline.Target{{Ref: ref, Remove: true}})
			if err == nil || !strings.Contains(err.Error(), "remove it by hand") {
				t.Errorf("a syntax that cannot remove gave %v", err)
			}
		}
	}
}

func TestLoadPassesOverWhatIsNoBaselineFile(t *testing.T) {
	const plain = `{"m": {"c": {"qps": 1}}}`
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a/b.JSON":              plain,
		"a/deep/t.json":         entry(twoLoads),
		"a/package.json":        `{"name": "a package"}`,
		"a/result_damaged.json": "{",
		"a/.hidden/b.json":      plain,
		"a/notes.txt":           plain,
		"z/b.JSON":              plain,
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	documents, err := formats.Baselines().Load([]string{"a", "z", "a/notes.txt"})
	var names []string
	for _, document := range documents {
		names = append(names, document.Name)
	}
	if got, want := strings.Join(names, " "), "b.JSON deep/t.json notes.txt z/b.JSON"; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
	_, err = formats.Baselines().Load([]string{"a/package.json"})
	const want = "it is not a baseline file: expected an array of tests with benchmark_params, " +
		"or SGLang's scenarios, or {model:"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("a named file of another kind gave %v", err)
	}
}
