package hyperfine

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// The files in testdata were written by hyperfine 1.20.0. This one is synthetic.
const schema2 = `{"schema_version": 2, "results": [{"command": "sleep 1", "name": "nap",
	"measurements": [{"exit_code": 0}], "summary": {"time_wall_clock": {"unit": "second", "mean": 1.5}}}]}`

func TestTheHarnessesOwnFiles(t *testing.T) {
	sweep := resultstest.Sample(t, "sweep.json")
	for _, want := range []string{
		"2026-06-01 default sleep 0.001 n=1 mean_s=0.0036126563333333337\n",
		"2026-06-01 default true n=1 mean_s=0.0015958963333333335\n",
		"2026-06-01 default sleep 0.002 n=2 median_s=0.004013799\n",
		"2026-06-01 default true n=2 min_s=0.001224547",
	} {
		resultstest.Check(t, Format, "2026-06-01.json", map[string]string{sweep: want})
	}
	resultstest.Want(t, Format, "a.json", resultstest.Sample(t, "named.json"),
		"default nap mean_s=0.0032935495000000004",
		"default nap median_s=0.0032935495000000004",
		"default nap min_s=0.002993266",
		"default broken mean_s=0.001513744 the command exited with code 1",
		"default broken median_s=0.001513744 the command exited with code 1",
		"default broken min_s=0.001155655 the command exited with code 1")
}

func TestOtherVersionsAndDamage(t *testing.T) {
	const twice = `{"results": [{"command": "a", "mean": 1}, {"command": "a", "mean": 2}]}`
	changed := func(from, to string) string { return strings.Replace(schema2, from, to, 1) }
	resultstest.Check(t, Format, "a.json", map[string]string{
		schema2:                       "default nap mean_s=1.5",
		changed(`: 0}`, `: null}`):    "ended by a signal",
		changed(`: 2,`, `: 3,`):       "(hyperfine), and this plumbline reads up to 2",
		changed(`"second"`, `"tick"`): "nap: it lacks a command or a mean time",
		twice:                         "default a mean_s=1\ndefault a #2 mean_s=2",
		twice[:40]:                    "cut short",
		`{"results": [{"command": "a", "mean": 1, "parameter": "8"}]}`: "a parameter=8 mean_s=1",
	})
}

func TestSchema2HasItsOwnDate(t *testing.T) {
	const metadata = `{"metadata": {"hyperfine_version": "2.0.0", "start_time": "2026-06-03T04:00:00Z"}, `
	dated := metadata + schema2[1:]
	resultstest.Check(t, Format, "2026-06-01.json", map[string]string{
		dated:    "2026-06-03 default nap mean_s=1.5",
		schema2:  "2026-06-01 default nap mean_s=1.5",
		metadata: "cut short",
	})
}

func FuzzHyperfine(f *testing.F) {
	resultstest.Fuzz(f, Format, "a.json", resultstest.Sample(f, "named.json"), schema2)
}

func TestATokenIsNoPartOfAName(t *testing.T) {
	const content = `{"results": [{"command": "curl -H 'Authorization: Bearer abc' h", "mean": 1}]}`
	resultstest.Want(t, Format, "a.json", content, "default curl -H 'Authorization: …' h mean_s=1")
}
