package match

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plumbline/data/sides"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/spread"
)

func surveyOf(t *testing.T, request Request) ([]spread.Series, []model.Warning) {
	t.Helper()
	survey, err := ReadSurvey(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	all, err := survey.Series(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return all, survey.Header().Warnings
}

func (p project) everySeries(t *testing.T) *review.Review {
	t.Helper()
	request := p.request(t)
	request.EverySeries = true
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := Plan(t.Context(), request, documents, RowsOnly)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const omniBaseline = `[{"test_name": "test_m", "server_params": {"model": "m"}, "benchmark_params": [
	{"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1], "baseline": {"mean_ttft_ms": [200]}}]}]`

func (p project) withOmni(test string, prompts, days int) project {
	const result = `{"date": "2026060#-1800%d", "model_id": "m", "num_prompts": %d, "max_concurrency": 1,
		"completed": %[2]d, "failed": 0, "mean_ttft_ms": 100, "p99_ttft_ms": 300}`
	for day := 1; day <= days; day++ {
		name := fmt.Sprintf("r/10#/result_%s_random_1_%d_2026060#-1800%d.json", test, prompts, 10+prompts)
		p[onDays(day, day, name)] = onDays(day, day, fmt.Sprintf(result, 10+prompts, prompts))
	}
	return p
}

func TestEverySeriesHasARow(t *testing.T) {
	const layout = "[[layout]]\nfiles = 'l.csv'\nnumbers = '[2={metric}]/3'\nset = {model = 'm'}"
	for name, c := range map[string]struct {
		project project
		want    []string
	}{
		"another metric": {runs("qps", nights(1, 8, "100,5")), []string{"a.json c latency_ms", "a.json c qps"}},
		"two files of one case": {
			runs("qps,fps", nights(1, 8, "100,5,6")).with("b/z.json", `{"m": {"c": {"qps": 9}}}`),
			[]string{"a.json a.json c latency_ms", "a.json a.json c fps", "z.json z.json c qps"},
		},
		"another hardware": {
			runs("gpu", nights(1, 8, "100,L4", "70,A3")).with(configFile, "hardware.default = 'L4'"),
			[]string{"a.json c latency_ms", " c · A3 latency_ms"},
		},
		"a case that a layout lacks": {
			runs("note", nights(1, 8, "100,")).with("b/a.json", omniBaseline).
				with("l.csv", "other,latency_ms,5\n").with(configFile, layout),
			[]string{" c latency_ms"},
		},
		"a test that vllm-omni's files lack": {
			project{"b/a.json": omniBaseline}.withOmni("test_m", 4, 8).withOmni("test_new", 4, 8),
			[]string{"a.json random mean_ttft_ms", " new_random c=1 n=4 mean_ttft_ms"},
		},
	} {
		var got []string
		for _, row := range c.project.everySeries(t).Rows() {
			if row.N == 8 {
				got = append(got, row.File+" "+row.Title())
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOlderResultsAreKnownOf(t *testing.T) {
	const old = "date,model,config,latency_ms\n2025-01-01,m,c,5\n"
	p := runs("note", nights(1, 8, "100,"))
	if got := p.everySeries(t).UnreadBefore; got != 0 {
		t.Errorf("with none, they are before %s", got)
	}
	if got := p.with("r/old.csv", old).everySeries(t).UnreadBefore; got.String() != "2026-03-16" {
		t.Errorf("they are before %q", got)
	}
}

func TestASurveyKnowsALayoutsDirection(t *testing.T) {
	const layout = "[[layout]]\nfiles = 'l.yaml'\nnumbers = '{model}/{config}/{metric}'\nbetter = 'higher'"
	p := runs("note", nights(1, 8, "100,"), "2026-06-08,m,unlisted,5,\n")
	all, _ := surveyOf(t, p.with("l.yaml", "m: {c: {latency_ms: 9}}").with(configFile, layout).request(t))
	if len(all) != 2 || all[0].Rule.Better != model.Higher || all[1].Rule.Better != model.Higher {
		t.Errorf("%+v", all)
	}
}

func TestAnAuditKnowsASourcesDirection(t *testing.T) {
	const source = "[[source]]\nfiles = 's/{date}.json'\nnumbers = '{model}/{config}/{metric}'\nbetter = 'higher'"
	request := project{
		"b/a.json":          `{"m": {"c": {"run_time": 9, "latency_ms": 9}}}`,
		"s/2026-06-01.json": `{"m": {"c": {"run_time": 5}}}`,
		configFile:          source,
	}.request(t)
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	expect := func(want string) {
		t.Helper()
		stated := Stated{Measured: request.Measure(t.Context(), sides.Compared{Old: documents})}
		gates := request.gatesOf(documents, request.Config, request.Config, stated)
		if got := fmt.Sprint(gates[0].Better, " ", gates[1].Better); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expect("higher lower")
	if err := os.RemoveAll(filepath.Join(request.Config.Home(), "s")); err != nil {
		t.Fatal(err)
	}
	expect(" ") // the source may hold either, and so may the other results
	request.Config.Results = nil
	expect("higher higher")
}
