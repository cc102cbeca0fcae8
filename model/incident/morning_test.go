package incident

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

// stays builds a series from pairs of level and length, with a fixed ripple of at most 1%.
func stays(pairs ...float64) []float64 {
	ripple := []float64{0.002, -0.006, 0.009, 0, -0.003, 0.005, -0.01}
	var values []float64
	for pair := range slices.Chunk(pairs, 2) {
		for range int(pair[1]) {
			values = append(values, pair[0]*(1+ripple[len(values)%len(ripple)]))
		}
	}
	return values
}

func exactly(value float64, builds int) []float64 { return slices.Repeat([]float64{value}, builds) }

// measured is a value for each night, from build 0. A negative one is a night without a run.
type measured struct {
	better model.Direction
	values []float64
}

// suiteUpTo judges the rows of one model as they stood after a build.
func suiteUpTo(newest int, suite ...measured) []*model.Row {
	var rows []*model.Row
	for k, one := range suite {
		rule := model.DefaultRule(8)
		rule.Better = one.better
		today := firstNight + model.Date(newest)
		r := &model.Row{ID: model.RowID(strconv.Itoa(k)), Rule: &rule, Window: model.Window{From: today - 7, To: today}}
		r.Config = string(r.ID)
		r.AllSeries = make([]model.Series, 1)
		for build, value := range one.values[:min(len(one.values), newest+1)] {
			if s := r.Series(); value >= 0 {
				s.Builds = append(s.Builds, &model.Build{Date: firstNight + model.Date(build), ID: strconv.Itoa(build)})
				s.Values = append(s.Values, value)
			}
		}
		rows = append(rows, r)
	}
	model.JudgeTogether(rows)
	return rows
}

// mornings spells each morning that differs from the one before, as "build: state id×series".
func mornings(suite []measured) string {
	var lines []string
	previous := ""
	for build := range suite[0].values {
		today := Judge(Evidence{Rows: suiteUpTo(build, suite...)}).ThisMorning()
		if today.Morning.Build.ID != strconv.Itoa(build) {
			continue
		}
		line := ""
		for _, i := range today.Incidents {
			line += fmt.Sprintf(" %s %s×%d", i.State, i.ID, len(i.Members))
		}
		if line != previous {
			lines = append(lines, fmt.Sprintf("%d:%s", build, line))
		}
		previous = line
	}
	return strings.Join(lines, "; ")
}

func TestMornings(t *testing.T) {
	const missing = -1
	one := func(pairs ...float64) []measured { return []measured{{model.Lower, stays(pairs...)}} }
	// With 5% noise, two nights are too few to show a step of 15%.
	late := one(10, 30, 11.5, 9)
	for i := range 30 {
		late[0].values[i] *= 0.95 + 0.1*float64(i%2)
	}
	for _, c := range []struct {
		name  string
		suite []measured
		want  string
	}{
		{"flat", one(10, 40), ""},
		{"too small", one(10, 20, 10.08, 20), ""},
		{"spike", one(10, 20, 15, 1, 10, 5), "20: suspect 20×1; 21:"},
		{"step", one(10, 20, 12, 30), "20: suspect 20×1; 21: new 20×1; 22: open 20×1"},
		{"step after three nights", one(10, 3, 16, 5), "3: suspect 3×1; 4: new 3×1; 5: open 3×1"},
		{"small step", one(10, 30, 10.4, 9), "32: new 30×1; 33: open 30×1"},
		{"fixed", one(10, 20, 13, 5, 10, 9), "20: suspect 20×1; 21: new 20×1; 22: open 20×1; 25: recovered 20×1; 26:"},
		{"one good night", one(10, 20, 13, 5, 10, 1, 13, 9),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 25: recovered 20×1; 26: open 20×1"},
		{"a relapse soon after", one(10, 20, 14, 6, 10, 5, 14, 20),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 26: recovered 20×1; 27:; " +
				"31: suspect 31×1; 32: new 31×1; 33: open 31×1"},
		{"a relapse a week after", one(10, 20, 14, 6, 10, 8, 14, 20),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 26: recovered 20×1; 27:; " +
				"34: suspect 34×1; 35: new 34×1; 36: open 34×1"},
		{"half fixed", one(10, 20, 20, 9, 15, 9),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 31: open 20×1 improved 29×1; 32: open 20×1"},
		{"worse again, then all fixed", one(10, 20, 13, 5, 17, 5, 10, 3),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 25: suspect 25×1 open 20×1; 26: new 25×1 open 20×1; " +
				"27: open 20×1 open 25×1; 30: recovered 25×1 recovered 20×1; 31:"},
		{"a staircase", one(10, 14, 12, 3, 15, 3, 19, 12),
			"14: suspect 14×1; 15: new 14×1; 16: open 14×1; 17: suspect 17×1 open 14×1; 18: new 17×1 open 14×1; " +
				"19: open 14×1 open 17×1; 20: suspect 20×1 open 14×1 open 17×1; 21: new 20×1 open 14×1 open 17×1; " +
				"22: open 14×1 open 17×1 open 20×1"},
		{"a blow-up that leaves 30%", one(10, 30, 30, 8, 13, 14),
			"30: suspect 30×1; 31: new 30×1; 32: open 30×1; 40: open 30×1 improved 38×1; 41: open 30×1"},
		{"a blow-up that leaves 5%", one(10, 30, 30, 8, 10.5, 2),
			"30: suspect 30×1; 31: new 30×1; 32: open 30×1; 38: recovered 30×1; 39:"},
		{"blow-up after a poor night", one(10, 20, 10.8, 1, 40, 2), "20: suspect 20×1; 21: suspect 21×1; 22: new 21×1"},
		{"better", one(10, 20, 7, 9), "22: improved 20×1; 23:"},
		{"better for a few nights", one(10, 20, 7, 4, 10, 9), "22: improved 20×1; 23:"},
		{"an improvement is lost", one(10, 20, 7, 10, 10, 2), "22: improved 20×1; 23:; 30: suspect 30×1; 31: new 30×1"},
		{"up from zero", one(0, 10, 3, 2), "10: suspect 10×1; 11: new 10×1"},
		{"throughput", []measured{{model.Higher, stays(10, 20, 7, 2)}}, "20: suspect 20×1; 21: new 20×1"},
		{"unknown direction", []measured{{"", stays(10, 20, 20, 4)}}, ""},
		{"a series confirms later", slices.Concat(one(10, 30, 13, 9), late),
			"30: suspect 30×1; 31: new 30×1; 32: open 30×2"},
		{"a series missed the build", slices.Concat(one(10, 20, 13, 5), one(10, 20, missing, 1, 13, 4)),
			"20: suspect 20×1; 21: new 20×1 suspect 21×1; 22: open 20×2"},
		{"builds without the series", one(10, 20, 13, 1, missing, 2, 13, 1, missing, 2, 13, 1),
			"20: suspect 20×1; 23: new 20×1; 26: open 20×1"},
		{"two regressions a night apart", slices.Concat(one(10, 20, 13, 4), one(10, 21, 13, 3)),
			"20: suspect 20×1; 21: new 20×1 suspect 21×1; 22: new 21×1 open 20×1; 23: open 20×1 open 21×1"},
	} {
		if got := mornings(c.suite); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAClearIncidentIsNewOnExactlyOneMorning(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 3))
		at := 10 + r.IntN(30)
		suite := make([]measured, 5)
		for k := range suite {
			suite[k].better = model.Lower
			for night := range 50 {
				level := 100 * (1 + 0.01*r.NormFloat64())
				if k < 3 && night >= at {
					level *= 1.15 + 0.1*float64(k)
				}
				suite[k].values = append(suite[k].values, level)
			}
		}
		if story := mornings(suite); strings.Count(story, fmt.Sprintf("new %d×", at)) != 1 {
			t.Errorf("seed %d, a step at %d: %s", seed, at, story)
		}
	}
}

func TestASmallStepInExactCountsIsNewOnceUnlessItIsBelowTheLeastStep(t *testing.T) {
	counts := slices.Concat(slices.Repeat([]float64{1000, 1001}, 10), slices.Repeat([]float64{1014, 1015}, 3))
	if got := mornings([]measured{{model.Lower, counts}}); got != "22: new 20×1; 23: open 20×1" {
		t.Error(got)
	}
	rows := suiteUpTo(25, measured{model.Lower, counts})
	rows[0].Rule.MinStepPct = 2
	model.JudgeTogether(rows)
	if found := Judge(Evidence{Rows: rows}).Incidents; len(found) > 0 {
		t.Errorf("with a least step of 2%%: %s", found[0].ID)
	}
}

func TestAnIncidentsSizeIsTodaysLevelAgainstTheOneBefore(t *testing.T) {
	for want, values := range map[string][]float64{
		"40":  slices.Concat(exactly(100, 10), []float64{2000, 140}),
		"30":  slices.Concat(exactly(100, 20), exactly(130, 6), exactly(100, 5), exactly(130, 5)),
		"50":  slices.Concat(exactly(100, 10), exactly(200, 9), exactly(150, 3)),
		"100": slices.Concat(exactly(100, 10), []float64{200, 200, 200, 200, 900, 200}),
	} {
		live := Judge(Evidence{Rows: suiteUpTo(len(values)-1, measured{model.Lower, values})}).In(New, Suspect, Open)
		if len(live) != 1 || live[0].Size().String() != want {
			t.Errorf("%v: got %d incidents, want one of %s%%", values, len(live), want)
		}
	}
}

func missingAmong(rows ...*model.Row) []Missing { return Judge(Evidence{Rows: rows}).Morning.Missing }

func TestACaseIsMissingOnlyIfItUsuallyRuns(t *testing.T) {
	steady := func(config string, nights int) *model.Row {
		return modeltest.Row(config, 1, slices.Repeat([]float64{100}, nights)...)
	}
	missing := missingAmong(steady("runs", 10), steady("twice", 4), steady("once", 3))
	if len(missing) != 1 || missing[0].Config != "twice" || missing[0].Last.ID != "104" {
		t.Errorf("%+v", missing)
	}
}

func TestAMetricThatStopsOrFallsToZeroIsMissingThoughItsCaseRan(t *testing.T) {
	for drop, want := range map[string]string{model.ValueIsZero: "rss fell to 0", "": "rss has no value"} {
		latency := modeltest.Row("a", 1, 100, 100, 100, 100, 100)
		memory := modeltest.Row("a", 1, 900, 900, 900, 900)
		memory.ID, memory.Metric = "memory", "rss"
		if drop != "" {
			memory.Series().Drops = []model.Drop{{Build: *latency.Series().Builds[4], Reason: drop}}
		}
		if missing := missingAmong(latency, memory); len(missing) != 1 || missing[0].Reason != want {
			t.Errorf("%+v", missing)
		}
	}
}

func TestOnlyASkippedFileThatMayBeTheNewestIsUnread(t *testing.T) {
	rows := []*model.Row{modeltest.Steady("a", 1, 100)} // up to build 108, on Jun 8
	for file, want := range map[string]int{
		"r/2026-06-07.csv": 0, "r/2026-06-08.csv": 1, "r/2026-06-09/a.json": 1,
		"r/107/a.json": 0, "r/108/a.json": 1, "r/1000/a.json": 1, "r/all.csv": 1,
	} {
		header := model.Header{Warnings: []model.Warning{{File: file, Skipped: true}, {File: "other"}}}
		if got := Judge(Evidence{Rows: rows, Header: header}).Morning.Unread; len(got) != want {
			t.Errorf("%s: %v", file, got)
		}
	}
}

func TestACreepIsNoIncident(t *testing.T) {
	var creeping, stepped []float64
	for night := range 80 {
		noise := float64(night*7%5-2) / 10
		creeping = append(creeping, 100+0.2*float64(night)+noise)
		stepped = append(stepped, 100+noise+float64(night/70*30))
	}
	judged := Judge(Evidence{Rows: suiteUpTo(79, measured{model.Lower, creeping}, measured{model.Lower, stepped})})
	if len(judged.Incidents) != 1 || len(judged.Incidents[0].Members) != 1 || judged.Series[0].Cause != Creep {
		t.Errorf("%d incidents, and the cause %s", len(judged.Incidents), judged.Series[0].Cause)
	}
}
