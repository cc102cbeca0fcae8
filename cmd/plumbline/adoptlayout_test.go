package main

import (
	"fmt"
	"regexp"
	"testing"
)

func layoutProject(t *testing.T, files, numbers string, runs ...string) *project {
	t.Helper()
	p := newProject(t)
	p.write("plumbline.toml", fmt.Sprintf("results = 'runs'\n[[layout]]\nfiles = %q\nnumbers = %q\n", files, numbers))
	p.write("runs/a.csv", nights(runs...))
	return p
}

func TestAHardwareACaseAndAModelAreAdoptedThroughALayout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ numbers, before, after string }{
		{
			"{model}/{config}/{hardware}/{metric}",
			`{"m": {"a": {"H100": { "ms": 95 }}}}`,
			`{"m": {"a": {"H100": { "ms": 95 }, "B200": { "ms": 47.5 }}, "b": {"H100": { "ms": 19 }}}, ` +
				`"n": {"a": {"H100": { "ms": 9.5 }}}}`,
		},
		{
			"[model={model},config={config},on/gpu={hardware}]/{metric}",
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
			"{model}/[name={config}]/{hardware}/{metric}",
			`{"m": [{"name": "a", "H100": {"ms": 95}}]}`,
			`{"m": [{"name": "a", "H100": {"ms": 95}, "B200": {"ms": 47.5}}, {"name": "b", "H100": {"ms": 19}}], ` +
				`"n": [{"name": "a", "H100": {"ms": 9.5}}]}`,
		},
	} {
		p := layoutProject(t, "b.json", c.numbers,
			"m,a,H100,ms,100", "m,a,B200,ms,50", "m,b,H100,ms,20", "n,a,H100,ms,10")
		p.write("b.json", c.before)
		p.exits(0, "start")
		for _, name := range []string{"B200", "b", "n"} {
			p.ok("adopt", name, "--reason", "new")
		}
		p.ok("apply")
		equal(t, c.numbers, p.read("b.json"), c.after)
		contains(t, p.exits(0, "start", "--refresh").stdout, "Kept 3 decisions and reopened 0")
		contains(t, p.ok("adopt"), "Nothing is left")
		p.ok("decide", "reset", "--all")
		p.ok("apply")
		equal(t, "taken back", p.read("b.json"), c.before)
	}
}

func TestWhatALayoutCannotAdoptIsCountedByModelAndExplained(t *testing.T) {
	t.Parallel()
	ofOneModel := regexp.MustCompile(`\b8 runs of [^:]* not used: [mn] a ran on B200`)
	for _, c := range []struct{ extension, numbers, content, cause string }{
		{".yaml", "{config}/{hardware}/{metric}", "a: {H100: {ms: 95}}", "only JSON can be added to"},
		{".json", "*/{config}/{hardware}/{metric}", `{"x": {"a": {"H100": {"ms": 95}}}}`, "does not say where"},
	} {
		p := layoutProject(t, "perf/{model}"+c.extension, c.numbers,
			"m,a,H100,ms,100", "m,a,B200,ms,50", "n,a,H100,ms,100", "n,a,B200,ms,50", "o,a,H100,ms,10")
		p.write("perf/m"+c.extension, c.content)
		p.write("perf/n"+c.extension, c.content)
		warned := unwrapped(p.exits(0, "start").stderr)
		equal(t, "warnings that count one model's runs", len(ofOneModel.FindAllString(warned, -1)), 2)
		listed := unwrapped(p.ok("adopt"))
		contains(t, listed, "m a ran on B200", "n a ran on B200", c.cause, "no baseline file has that model")
		lacks(t, listed, "Nothing is left")
	}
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
	p := layoutProject(t, "m.yaml", "{model}/{config}/{hardware}/{metric}",
		"m,a,H100,ms,100", "m,b,H100,ms,7", "m,b,B200,ms,3")
	p.write("m.yaml", "m: {a: {H100: {ms: 95}}}")
	contains(t, unwrapped(p.exits(0, "start").stderr), "16 runs of")
}
