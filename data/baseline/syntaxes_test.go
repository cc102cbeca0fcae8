package baseline_test

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/pattern"
	"plumbline/model"
)

type noSettings struct{ *config.Config }

func (noSettings) CanonicalHardware(label string) string { return label }

// through reads a file by one pattern, in which -1 stands for no baseline.
func through(name, numbers, text string) (*baseline.Document, error) {
	spec := pattern.Spec{Numbers: []string{numbers}, Set: map[string]string{"metric": "ms"}, Unset: model.Some(-1)}
	layout := mapped.Layout{Parts: []mapped.Part{{Mapping: spec.MustCompile()}}}
	return formats.Baselines().Through(layout).Parse(name, name, []byte(text))
}

// editAll gives every number that no alias repeats one value, and checks that taking that back restores each byte.
func editAll(t *testing.T, document *baseline.Document, value float64) string {
	t.Helper()
	namer := baseline.NewNamer(document.Cases, noSettings{&config.Config{}})
	var forth, back []baseline.Target
	for _, c := range document.Cases {
		for _, number := range c.Numbers {
			if ref := namer.Ref(number); !number.Aliased() {
				forth = append(forth, baseline.Target{Ref: &ref, Value: model.Some(value)})
				back = append(back, baseline.Target{Ref: &ref, Value: ref.Baseline})
			}
		}
	}
	edited, err := document.Edited(forth)
	if err != nil {
		return err.Error()
	}
	restored, err := edited.Edited(back)
	if err != nil {
		t.Fatalf("%q cannot be restored from %q: %v", document.Raw, edited.Raw, err)
	}
	if string(restored.Raw) != string(document.Raw) {
		t.Errorf("%q is restored as %q", document.Raw, restored.Raw)
	}
	return string(edited.Raw)
}

const byColumn = "[1={config}]/2"

// In edits, «old|new» marks what changes.
var edits = []struct {
	name, numbers string
	value         float64
	text          string
}{
	{"a.yaml", "{config}/{metric}", 7, "\ufeff# é\r\né😀: {ü: «1.50|7.0», b: «2|7»}\r\n\r\nz:\r\n  t/s: «1e-05|7.0»"},
	{"a.yaml", "{metric}", 1e-10, "---\nms: «1.0e-5|0.0000000001»\n...\n"},
	{"a.yaml", "{metric}", 7, "a:«| 7.0»\nb:«| 7.0» # none\nc: «~|7.0»\nd: «null|7.0»\ne: «-1.0|7.0»\nf: text\n"},
	{"a.yaml", "{metric}", 7000, "a: &x «1_000|7_000»\nb: !!float «2|7000»\nc_ms: '«3.5|7000.0»'\nd: \"4\"\n"},
	{"a.yaml", "{metric}", 7, "note: |\n  a\u2028  b\rms:\n  «2.0|7.0»\n"},
	{"a.yaml", "{config}/{metric}", 7, "a: &a {x: 1, y: «2|7»}\nb: {<<: *a, y: «3|7»}\n"},
	{"a.yml", "[n={config}]/ms", 7, "- {n: a, ms: &v 1}\n- n: b\n  ms: *v\n- {n: c, ms: «1|7»}\n"},
	{"a.toml", "{config}/{metric}", 7000, "['é.x']\r\na = «1_000|7_000» # c\r\nb = «0x10|7000»\r\nc=«+1e2|7000.0»"},
	{"a.toml", "{config}/{metric}", 7, "x.a = «-1|7»\ny = {\"é\" = «2.50|7.0», b_ms = '«3|7»', d = 2026-06-01}"},
	{"a.toml", "r/[n={config}]/s/ms", 7, "[[r]]\nn = 'a'\n[r.s]\nms = «1.0|7.0»\n[[r]]\nn = 'b'\ns.ms = «2|7»\n"},
	{"a.toml", "r/{n}", 7, "r = [«1|7», # one\n  «2.5|7.0»]"},
	{"a.csv", byColumn, 7, "é,«100|7»,0.1\n\n\n\"b,\n\"\"c\", \"«200|7»\",0.1\nd,  «|7»,0.1\ne,«|7»"},
	{"a.csv", byColumn, 7, "\ufeffname,ms\r\na,«1.50|7.0» \r\nb,«|7.0»\r\nc,«2|7»\r\nd, «|7.0»\n"},
	{"a.csv", "[name={config}]/ms", 7.5, "Targets\n\nName;MS\na;«1,25|7,5»\n;\nb;«2|7,5»\n"},
	{"a.csv", byColumn, 7.125, "a;«1.250|7.1250»\nb;«2.5|7.1250»\n"},
	{"a.tsv", "[n={config}]/ms", 7.125, "n\tgpus\tms\na\t0,1\t«9|7.1250»\n"},
	{"a.yaml", "{config}/{metric}", 7, "a: {x:«| 7.0» , y: «1|7», z:«| 7.0» }\n"},
	{"a.tsv", byColumn, 7.125, "a\t«10,5|7,1250»\n"},
	{"a.yaml", "{metric}", 7, "%YAML 1.2\n---\na: «0x1E|7»\nb: !!int «8|7»\n"},
	{"a.tsv", "[n={n}]/{metric}", 7, "n\ta\tb\tnote\r1\t«|7»\t«2|7»\t\r2\t«3|7»\t«4|7»\tx\r"},
	{"a.json", "[n={config}]/x_{metric}", 7, `[{"n": "a", "x_ms": «-1.0|7», "y": 1}, {"n": "b", "x_ms": «1.50|7»}]`},
}

func sides(text string) (old, new string) {
	for i, part := range strings.Split(text, "«") {
		change, rest, _ := strings.Cut(part, "»")
		if i == 0 {
			change, rest = "", part
		}
		before, after, _ := strings.Cut(change, "|")
		old += before + rest
		new += after + rest
	}
	return old, new
}

func TestAnEditChangesOnlyTheNumberInEverySyntax(t *testing.T) {
	for _, c := range edits {
		old, want := sides(c.text)
		document, err := through(c.name, c.numbers, old)
		if err != nil {
			t.Errorf("%q: %v", old, err)
		} else if got := editAll(t, document, c.value); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", c.name, got, want)
		}
	}
}

func TestNoFractionIsWrittenUnderAnIntegersTag(t *testing.T) {
	document, err := through("a.yaml", "{metric}", "ms: !!int 8\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := editAll(t, document, 5.7); !strings.Contains(got, "decide on another") {
		t.Errorf("got %s", got)
	}
}

func TestAnEditKeepsUTF16(t *testing.T) {
	wide := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	document, err := through("a.yaml", "{metric}", wide("ms: 1.5\r\n"))
	if err != nil || editAll(t, document, 2.25) != wide("ms: 2.25\r\n") {
		t.Errorf("it is not kept (%v)", err)
	}
}

func TestAHintFromAReviewCannotWriteOtherText(t *testing.T) {
	for name, text := range map[string]string{"a.yaml": "a:\n  ms: 1", "a.toml": "a.ms = 1", "a.csv": "ms,x\n1,y"} {
		document, err := through(name, "*/ms", text)
		if err != nil {
			t.Fatal(err)
		}
		ref := baseline.NewNamer(document.Cases, noSettings{&config.Config{}}).Ref(document.Cases[0].Numbers[0])
		ref.Baseline = model.Some(2)
		ref.Spelling = "2\n# more"
		edited, err := document.Edited([]baseline.Target{{Ref: &ref, Value: ref.Baseline}})
		if err != nil || string(edited.Raw) != strings.Replace(text, "1", "2", 1) {
			t.Errorf("%s: %v, %v", name, edited, err)
		}
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	bomb := "l0: &l0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("l%d: &l%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*l%d, ", i-1), 10))
	}
	deep := strings.Repeat("[", 101) + strings.Repeat("]", 101)
	for _, c := range []struct{ name, numbers, text, want string }{
		{"a.yaml", "{metric}", bomb, "more than 2000000 keys and values, with its aliases expanded"},
		{"a.yaml", "{metric}", "a: &a [*a]", "more than 100 levels"},
		{"a.yaml", "{metric}", "a: " + deep, "more than 100 levels"},
		{"a.yaml", "{metric}", "", "the file is empty"},
		{"a.yaml", "{metric}", "a: 1\nb: {c: 2\n", "a.yaml:"},
		{"a.yaml", "{metric}", "a: 1\n---\na: 2\n", "a second document"},
		{"a.yaml", "a", "a: 1\na: 2\n", `a.yaml:2:4: cannot read this baseline file at line 2, column 4: the key "a"`},
		{"a.yaml", "{metric}", "a: 010", "a is 010"},
		{"a.yaml", "{metric}", "a: .inf", "not a finite number"},
		{"a.yaml", "{hardware}", "L4: 1\nl4: 2", "/L4 and /l4 are both default default l4 ms"},
		{"a.yaml", "b/{metric}", "a: {ms: 1}", "at the top, it looks for b and finds the keys a"},
		{"a.toml", "{metric}", "a = " + deep, "more than 100 levels"},
		{"a.toml", "{metric}", "[a" + strings.Repeat(".a", 200) + "]", "more than 100 levels"},
		{"a.toml", "{metric}", "a = 1\na = 2", "already defined"},
		{"a.toml", "{metric}", "a = 1\nb = ", "a.toml:2:"},
		{"a.toml", "{metric}", "a = nan", "not a finite number"},
		{"a.csv", byColumn, "a,1\nb,\"2", "a.csv:2:"},
		{"a.csv", byColumn, "a,1\nb,\"1,234\"", "ms is 1,234"},
		{"a.csv", byColumn, "a;987\nb;1.250", "line 2, column 3: the point in 1.250 may group thousands"},
		{"a.csv", byColumn, "a,1\nb,12 ms", `ms is "12 ms"; write a plain number`},
		{"a.yaml", "{metric}", "a: 1\nwait_ms: \u00a012", "write a plain number"},
		{"a.csv", byColumn, "a,1\n\na,2", "/1/2 and /3/2 are both default a ms"},
		{"a.csv", "[name={config}]/ms", "case,ms\na,1", "has the keys case, ms, and none has name"},
		{"a.csv", byColumn, strings.Repeat("1,", 1001), "more than 1000 columns"},
		{"a.csv", byColumn, "<<<<<<< a\na,1\n=======\nb,2\n>>>>>>> b\n", "conflict markers"},
	} {
		if _, err := through(c.name, c.numbers, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

// adopt gives a file a new case, and checks that taking that back restores each byte. It reports whether it could.
func adopt(t *testing.T, document *baseline.Document) bool {
	t.Helper()
	c := document.NewCase("default", "new: #1, 'é'")
	if c == nil {
		document.Cases[0].ByHand("default", "new", "") // for a panic alone
		return false
	}
	number := c.Addable("", document.Samples()[0].Metric)[0]
	ref := baseline.NewNamer([]*baseline.Case{c}, noSettings{&config.Config{}}).Ref(number)
	ref.Declared = true
	edited, err := document.Edited([]baseline.Target{{Ref: &ref, Value: model.Some(7)}})
	if err != nil {
		return false
	}
	restored, err := edited.Edited([]baseline.Target{{Ref: &ref, Remove: true}})
	if err != nil || string(restored.Raw) != string(document.Raw) {
		t.Errorf("%q is not restored from %q (%v)", document.Raw, edited.Raw, err)
	}
	return true
}

func TestAFileOfAnyStyleTakesANewCaseAndGivesItBack(t *testing.T) {
	for _, c := range edits {
		old, _ := sides(c.text)
		document, err := through(c.name, c.numbers, old)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := adopt(t, document), strings.Contains(c.numbers, "{config}"); got != want {
			t.Errorf("%q: it adopts: %t", old, got)
		}
	}
}

// FuzzSyntaxes requires that whatever can be edited or adopted can be restored.
func FuzzSyntaxes(f *testing.F) {
	for i, c := range edits {
		old, _ := sides(c.text)
		f.Add(uint8(i), old)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		c := edits[int(kind)%len(edits)]
		if document, err := through(c.name, c.numbers, text); err == nil {
			editAll(t, document, 7000.5)
			adopt(t, document)
		}
	})
}

func TestATextInThePlaceOfANumberIsNamed(t *testing.T) {
	const byHeader = "[n={config}]/{metric}"
	for _, c := range []struct{ name, numbers, text, want string }{
		{"a.csv", byHeader, "n,x,y\na,#REF!,1\n", `line 2: x is "#REF!"`},
		{"a.csv", byHeader, "n,x,y\na,tbd,1\nb,2,3\n", `line 2: x is "tbd"`},
		{"a.csv", byColumn, "a,#N/A\nb,2\nc,none\n", "skipped 2 baselines (line 1"},
		{"a.yaml", "{config}/{metric}", "a: {mean_latency: soon, x: 1}", `mean_latency is "soon"`},
		{"a.yaml", "{config}/{metric}", "a: {ttft_ms, x: 1}", `ttft_ms is ""`},
		{"a.toml", "{config}/{metric}", "a.x = 1\nb.x = ''", `line 2: x is ""`},
		{"a.json", "{config}/{metric}", `{"a": {"x": 1}, "b": {"x": false}}`, "x is"},
		{"a.csv", byColumn, "name,ms\nb,2\n", ""},
		{"a.yaml", "{config}/{metric}", "a: {note: May, latency_source: rack, x: 1}", ""},
	} {
		spec := pattern.Spec{Numbers: []string{c.numbers}}
		if c.numbers == byColumn {
			spec.Set = map[string]string{"metric": "ms"}
		}
		layout := mapped.Layout{Parts: []mapped.Part{{Mapping: spec.MustCompile()}}}
		document, err := formats.Baselines().Through(layout).Parse(c.name, c.name, []byte(c.text))
		if err != nil {
			t.Fatal(err)
		}
		got := baseline.LostNumbers([]*baseline.Document{document})
		if (len(got) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(got), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, got, c.want)
		}
	}
}
