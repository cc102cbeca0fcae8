package match

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/explain"
)

func TestRunsAtSeparateLevelsGetNoProposal(t *testing.T) {
	jobs := project{}
	for day := 1; day <= 8; day++ {
		for _, value := range []int{30, 90} {
			name := fmt.Sprintf("r/2026-06-0%d/%d/a.csv", day, 100*day+value)
			jobs[name] = fmt.Sprintf("model,config,latency_ms\nm,c,%d.%d\n", value, day)
		}
	}
	byTurns := ""
	for day := 1; day <= 8; day++ {
		byTurns += nights(day, day, []string{"30.#,fast", "90.#,slow"}[day%2])
	}
	for name, c := range map[string]struct {
		project project
		advice  string
	}{
		"a column":     {runs("build", nights(1, 8, "30.#,release", "90.#,debug")), `split_by = ["build"]`},
		"a number":     {runs("chunk_ms", nights(1, 8, "30.#,20", "90.#,200")), `split_by = ["chunk_ms"]`},
		"three levels": {runs("size", nights(1, 8, "30.#,s", "60.#,m", "90.#,l")), `split_by = ["size"]`},
		"by turns":     {runs("pool", byTurns), `split_by = ["pool"]`},
		"jobs":         {jobs, "record --hardware"},
		"nothing":      {runs("note", nights(1, 8, "30.#,", "90.#,")), `split_by = ["COLUMN"]`},
		"a new job":    {runs("note", nights(1, 8, "30.#,"), nights(7, 8, "90.#,")), `split_by = ["COLUMN"]`},
		"one build":    {runs("note", nights(1, 1, "30,", "31,", "30,", "90,", "91,")), `split_by = ["COLUMN"]`},
	} {
		row := c.project.firstRow(t, nil)
		why := explain.Why(row)
		if row.Status != model.Insufficient || row.Candidate.Known || !strings.Contains(why, c.advice) {
			t.Errorf("%s: %s, and: %s", name, row.Status, why)
		}
		setting := regexp.MustCompile(`split_by = \["[a-z_]+"]`).FindString(why)
		if setting == "" {
			continue
		}
		all, warnings := surveyOf(t, c.project.with(configFile, "read."+setting).request(t))
		for _, series := range all {
			if len(all) < 2 || series.CVPct() > 2 || len(warnings) > 0 {
				t.Errorf("%s, split: %s has a CV of %.0f%%; %v", name, series.Config, series.CVPct(), warnings)
			}
		}
	}
}

func TestNoiseAndStallsAreNoSeparateLevels(t *testing.T) {
	const configs = 200
	random := rand.New(rand.NewPCG(1, 2))
	for _, repeats := range []int{2, 3, 10} {
		table := []string{"date,model,config,latency_ms"}
		for i := range configs * 8 * repeats {
			config, day := i%configs, 1+i/configs%8
			value := 100 * (1 + random.NormFloat64()*[]float64{0.01, 0.1}[config%2])
			if random.IntN(100) == 0 {
				value *= 1.2 + random.Float64()
			}
			table = append(table, fmt.Sprintf("2026-06-%02d,m,c%d,%.2f", day, config, value))
		}
		apart := 0
		for _, row := range (project{"r/a.csv": strings.Join(table, "\n")}).everySeries(t).Rows() {
			if row.Series().SeparateLevels() != nil {
				apart++
			}
		}
		if apart > configs/100 {
			t.Errorf("with %d repeats, %d of %d series are taken to have separate levels", repeats, apart, configs)
		}
	}
}

func TestAnotherVariantBesideAValidRunIsNoLostRun(t *testing.T) {
	p := project{"b/a.json": omniBaseline}
	p.withOmni("test_m", 4, 7).withOmni("test_m", 10, 8)
	row := p.firstRow(t, nil)
	if drops := row.Drops(); row.N != 7 || len(drops) != 1 || drops[0].Build.ID != "108" {
		t.Errorf("%d runs, and it lost %v", row.N, drops)
	}
}
