package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func layoutProject(t *testing.T, files, numbers string, runs ...string) *project {
	t.Helper()
	p := newProject(t)
	p.write("plumbline.toml", fmt.Sprintf("results = 'runs'\n[[layout]]\nfiles = %q\nnumbers = %q\n", files, numbers))
	p.write("runs/a.csv", nights(runs...))
	return p
}

type adoption struct{ file, numbers, before, after string }

// inserting takes a text in which «» marks what is added.
func inserting(file, numbers, text string) adoption {
	before := regexp.MustCompile(`«[^»]*»`).ReplaceAllString(text, "")
	return adoption{file, numbers, before, strings.NewReplacer("«", "", "»", "").Replace(text)}
}

func TestAHardwareACaseAndAModelAreAdoptedThroughALayout(t *testing.T) {
	t.Parallel()
	for _, c := range []adoption{
		{
			"b.json", "{model}/{config}/{hardware}/{metric}",
			`{"m": {"a": {"H100": { "ms": 95 }}}}`,
			`{"m": {"a": {"H100": { "ms": 95 }, "B200": { "ms": 47.5 }}, "b": {"H100": { "ms": 19 }}}, ` +
				`"n": {"a": {"H100": { "ms": 9.5 }}}}`,
		},
		{
			"b.json", "[model={model},config={config},on/gpu={hardware}]/{metric}",
			`[
  {"ms": 95, "model": "m", "config": "a", "on": {"gpu": "H100"}}
]`,
			`[
  {"ms": 95, "model": "m", "config": "a", "on": {"gpu": "H100"}},
  {"ms": 47.5, "model": "m", "config": "a", "on": {"gpu": "B200"}},
  {"ms": 19, "model": "m", "config": "b", "on": {"gpu": "H100"}},
  {"ms": 9.5, "model": "n", "config": "a", "on": {"gpu": "H100"}}
]`,
		},
		{
			"b.json", "{model}/[name={config}]/{hardware}/{metric}",
			`{"m": [{"name": "a", "H100": {"ms": 95}}]}`,
			`{"m": [{"name": "a", "H100": {"ms": 95}, "B200": {"ms": 47.5}}, {"name": "b", "H100": {"ms": 19}}], ` +
				`"n": [{"name": "a", "H100": {"ms": 9.5}}]}`,
		},
		{
			"b.json", "[m={model},c={config},h={hardware},name={metric}]/value",
			`[{"m": "m", "c": "a", "h": "H100", "name": "ms", "value": 95}]`,
			`[{"m": "m", "c": "a", "h": "H100", "name": "ms", "value": 95}, ` +
				`{"m": "m", "c": "a", "h": "B200", "name": "ms", "value": 47.5}, ` +
				`{"m": "m", "c": "b", "h": "H100", "name": "ms", "value": 19}, ` +
				`{"m": "n", "c": "a", "h": "H100", "name": "ms", "value": 9.5}]`,
		},
		inserting("b.yaml", "{model}/{config}/{hardware}/{metric}", `# goals
m:
    a:
        H100: {ms: 95}  # May
        note: |
            # kept«
        B200:
            ms: 47.5
    b:
        H100:
            ms: 19
"n":
    a:
        H100:
            ms: 9.5»

# the end`),
		inserting("b.yaml", "{hardware}/{model}/{config}/{metric}",
			`{h100: {m: {a: {ms: 95, by: 'me'}«, b: {ms: 19}»}«, "n": {a: {ms: 9.5}}»}`+
				`«, B200: {m: {a: {ms: 47.5}}}»}`),
		inserting("b.yaml", "{model}/[name={config}]/{hardware}/{metric}", strings.ReplaceAll(`m:
- name: a
  H100:
    ms: 95«
  B200:
    ms: 47.5
- name: b
  H100:
    ms: 19
"n":
  - name: a
    H100:
      ms: 9.5»
`, "\n", "\r\n")),
		inserting("b.toml", "{model}/{config}/{hardware}/{metric}", `[m.a.H100]
ms = 95 # May«

[m.a.B200]
ms = 47.5

[m.b.H100]
ms = 19»

# about the rest
[rest]
note = "x"«

[n.a.H100]
ms = 9.5»
`),
		inserting("b.toml", "case/[model={model},name={config}]/{hardware}/{metric}", `[[case]]
model = "m"
name = "a"
H100.ms = 95«

[case.B200]
ms = 47.5

[[case]]
model = "m"
name = "b"

[case.H100]
ms = 19

[[case]]
model = "n"
name = "a"

[case.H100]
ms = 9.5»`),
		inserting("b.toml", "{model}/[name={config}]/{hardware}/{metric}",
			"m = [\n  {name = 'a', H100 = {ms = 95}«, B200 = {ms = 47.5}»}"+
				"«,\n  {name = \"b\", H100 = {ms = 19}}»,\n]"+
				"«\n\n[[n]]\nname = \"a\"\n\n[n.H100]\nms = 9.5»\n"),
		inserting("b.csv", "[model={model},case={config},gpu={hardware}]/{metric}",
			"Model;case;gpu;note;ms\r\nm;a;H100;x;95,0«\r\nm;a;B200;;47,5\r\nm;b;H100;;19,0\r\nn;a;H100;;9,5»\r\n"),
		inserting("b.csv", "[1={model},2={config},3={hardware},4={metric}]/5",
			"m,a,H100,ms,95,0.1«\nm,a,B200,ms,47.5,\nm,b,H100,ms,19,\nn,a,H100,ms,9.5,»"),
	} {
		p := layoutProject(t, c.file, c.numbers,
			"m,a,H100,ms,100", "m,a,B200,ms,50", "m,b,H100,ms,20", "n,a,H100,ms,10")
		p.write(c.file, c.before)
		p.exits(0, "start")
		for _, name := range []string{"B200", "b", "n"} {
			p.ok("adopt", name, "--reason", "new")
		}
		p.ok("apply")
		equal(t, c.numbers, p.read(c.file), c.after)
		p.ok("apply")
		equal(t, "applied again", p.read(c.file), c.after)
		contains(t, p.exits(0, "start", "--refresh").stdout, "Kept 3 decisions and reopened 0")
		contains(t, p.ok("adopt"), "Nothing is left")
		p.ok("decide", "reset", "--all")
		p.ok("apply")
		equal(t, "taken back", p.read(c.file), c.before)
	}
}

func TestWhatALayoutCannotAdoptIsCountedByModelAndSpelledOut(t *testing.T) {
	t.Parallel()
	ofOneModel := regexp.MustCompile(`\b8 runs of [^:]* not used: [mn] a ran on B200`)
	for _, c := range []struct{ extension, numbers, content, entry string }{
		{".yaml", "{config}/{metric}", "a: {ms: 95}", "{a: {ms: null}}"},
		{".json", "{config}/{metric}", `{"a": {"ms": 95}}`, `{"a": {"ms": null}}`},
		{".toml", "{config}/{metric}", "a.ms = 95", "a = {ms = 0.0}"},
		{".csv", "[1={config},2={metric}]/3", "a,ms,95", "a,ms,"},
	} {
		p := layoutProject(t, "perf/{model}-{hardware}"+c.extension, c.numbers,
			"m,a,H100,ms,100", "m,a,B200,ms,50", "n,a,H100,ms,100", "n,a,B200,ms,50", "o,a,H100,ms,10")
		p.write("perf/m-H100"+c.extension, c.content)
		p.write("perf/n-H100"+c.extension, c.content)
		warned := unwrapped(p.exits(0, "start").stderr)
		equal(t, "warnings that count one model's runs", len(ofOneModel.FindAllString(warned, -1)), 2)
		listed := unwrapped(p.ok("adopt"))
		contains(t, listed, "m a ran on B200", "n a ran on B200")
		contains(t, listed, "no baseline file has that model; write `"+c.entry+"`")
		lacks(t, listed, "Nothing is left")

		p.write("perf/o-H100"+c.extension, c.entry)
		equal(t, "the rows with that entry", len(p.json("plan", "--model", "o").Rows), 1)
	}
}

func TestAHardwareIsAdoptedBelowAKeyThatTheLayoutLeavesOpen(t *testing.T) {
	t.Parallel()
	p := layoutProject(t, "b.json", "*/{model}/{config}/{hardware}/{metric}",
		"m,a,H100,ms,100", "m,a,B200,ms,50", "m,b,H100,ms,20")
	p.write("b.json", `{"x": {"m": {"a": {"H100": {"ms": 95}}}}}`)
	warned := unwrapped(p.exits(0, "start").stderr)
	contains(t, warned, "does not say where", `{"*": {"m": {"b": {"H100": {"ms": null}}}}}`)
	p.ok("adopt", "B200", "--reason", "new")
	p.ok("apply")
	equal(t, "the file", p.read("b.json"), `{"x": {"m": {"a": {"H100": {"ms": 95}, "B200": {"ms": 47.5}}}}}`)
}

func TestAnAdoptedNumberHasItsLayoutsUnitAndStaysWhole(t *testing.T) {
	t.Parallel()
	p := layoutProject(t, "b.csv", "[model={model},case={config}]/{metric}",
		"m,a,L4,wait,0.1,s", "m,b,L4,wait,0.3333,s", "m,b,L4,delay,0.2,s")
	p.write("plumbline.toml", p.read("plumbline.toml")+"unit = 'ms'\nbetter = 'lower'\n")
	const before = "model,case,wait,delay\nm,a,95,7\n"
	p.write("b.csv", before)
	p.exits(0, "start")
	p.ok("adopt", "b", "--reason", "new")
	p.ok("apply")
	equal(t, "adopted", p.read("b.csv"), before+"m,b,317,190\n")
	p.ok("decide", "reset", "b.csv#/[model=m,case=b]/3")
	p.ok("apply")
	equal(t, "one taken back", p.read("b.csv"), before+"m,b,,190\n")
	p.ok("decide", "reset", "--all")
	p.ok("apply")
	equal(t, "both taken back", p.read("b.csv"), before)
}

func TestAnAdoptedRecordKeepsANumericFieldANumber(t *testing.T) {
	t.Parallel()
	p := layoutProject(t, "b.json", "[model={model},name={config},size={size},gpu={hardware}]/{metric}",
		"m,a size=32,H100,ms,100", "m,a size=32,B200,ms,50")
	p.write("b.json", `[{"model": "m", "name": "a", "size": 32, "gpu": "H100", "ms": 95}]`)
	p.exits(0, "start")
	p.ok("adopt", "B200", "--reason", "new")
	p.ok("apply")
	contains(t, p.read("b.json"), `, {"model": "m", "name": "a", "size": 32, "gpu": "B200", "ms": 47.5}]`)
}

func TestUnusedRunsOnTwoKindsOfHardwareAreBothCounted(t *testing.T) {
	t.Parallel()
	p := layoutProject(t, "m.yaml", "*/{model}/{config}/{metric}",
		"m,a,H100,ms,100", "m,b,H100,ms,7", "m,b,B200,ms,3")
	p.write("m.yaml", "x: {m: {a: {ms: 95}}}")
	contains(t, unwrapped(p.exits(0, "start").stderr), "16 runs of")
}
