package match

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/meaning"
	"plumbline/model"
)

func TestANumberIsReadAsMeantOrRefused(t *testing.T) {
	for _, c := range []struct{ metric, baseline, first, second, want string }{
		{"qps", "null", "1.2k,", "900,", `"k" multiplies`},
		{"top_k_qps", "null", "1.2k,", "900,", `"k" multiplies`},
		{"q4_k_m_tokens_per_second", "null", "1.2M,", "900,", `"M" multiplies`},
		{"k_tokens_per_s", "null", "1.2k,", "0.9,", "[1.2 0.9]"},
		{"error_pct", "0.5", "9%,", "8%,", "[9 8]"},
		{"qps", "null", "1.2,k req/s", "900,", `"k req/s" multiplies`},
		{"qps", "null", "1.2,Mops/s", "900,", `"Mops/s" multiplies`},
		{"qps", "null", "5x,", "900,", `"x" cannot be converted`},
		{"qps", "null", "5 foo,", "900,", "no known unit"},
		{"qps", "null", "5,foo", "900,", `"foo" cannot be converted`},
		{"qps", "null", "5 requests,", "900,", "[5 900]"},
		{"params", "null", "3,M", "4,M", `"M" multiplies`},
		{"params", "null", "3,x1000", "4,x1000", `"x1000" multiplies`},
		{"params", "null", "2B,", "3B,", "bytes or billions"},
		{"params_m", "null", "3M,", "4M,", "[3 4]"},
		{"rss_kb", "null", "2000B,", "3,", "[2 3]"},
		{"read_mb_s", "null", "8,Mb/s", "3,", "bits or bytes"},
		{"link_gbps", "null", "800 Mbps,", "2,Gbit/s", "[0.8 2]"},
		{"qps", "null", "5,1/s", "6,tps", "[5 6]"},
		{"tokens_per_s", "null", "5,t/s", "6,tok/s", "[5 6]"},
		{"read_mb_s", "null", "500,kB/s", "3,", "[0.5 3]"},
		{"rss_kB", "null", "2 MB,", "3 kB,", "[2000 3]"},
		{"qps", "null", "1.2,kmsg/s", "900,", "multiplies"},
		{"ktok_per_s", "null", "1200,tok/s", "1.2,ktok/s", "not the ktok of the name"},
		{"speedup", "null", "5x,", "6x,", "[5 6]"},
		{"accuracy", "94", "95%,", "96,%", "[95 96]"},
		{"accuracy", "null", "95%,", "0.95,", "looks like a fraction"},
		{"accuracy", "0.94", "95%,", "96%,", "its baseline 0.94 looks like a fraction"},
		{"accuracy_pct", "94", "95%,", "96,", "[95 96]"},
		{"accuracy_percentage", "94", "95%,", "96,", "[95 96]"},
		{"accuracy_pct", "94", "95%,", "0.96,", "looks like a fraction"},
		{"error_rate", "0.6", "0.5%,", "0.7%,", "[0.5 0.7]"},
	} {
		const table = "date,model,config,metric,value,unit\n2026-06-0%d,m,c,%s,%s\n"
		files := map[string]string{
			"a.csv": fmt.Sprintf(table, 1, c.metric, c.first),
			"b.csv": fmt.Sprintf(table, 2, c.metric, c.second),
		}
		got := evidence(planOf(t, fmt.Sprintf(`{"m": {"c": {%q: %s}}}`, c.metric, c.baseline), files))
		if !strings.Contains(got, c.want) {
			t.Errorf("%v: %s", c, got)
		}
	}
}

// goNights gives a file for each of eight nights.
func goNights(content func(day int) string) map[string]string {
	files := map[string]string{}
	for day := 1; day <= 8; day++ {
		files[fmt.Sprintf("2026-06-0%d.txt", day)] = "pkg: m\n" + content(day)
	}
	return files
}

func TestWhatResultsStateWinsOverTheName(t *testing.T) {
	const baselines = `{"m": {"A": {"ops/s": 9}}}`
	stating := func(first, rest string) map[string]string {
		return goNights(func(day int) string {
			if day == 1 {
				return "Unit ops/s better=" + first + "\nBenchmarkA 1 20 ops/s\n"
			}
			return "Unit ops/s better=" + rest + "\nBenchmarkA 1 20 ops/s\n"
		})
	}
	if r := planOf(t, baselines, stating("lower", "lower")); r.Rows()[0].Status != model.Regression {
		t.Errorf("stated lower: %s", r.Rows()[0].Status)
	}
	r := planOf(t, baselines, stating("lower", "higher"))
	if r.Rows()[0].Status != model.NoDirection || !strings.Contains(evidence(r), "state both") {
		t.Errorf("stated both ways: %s, %s", r.Rows()[0].Status, evidence(r))
	}
	p := project{"b/a.json": baselines, configFile: "[[metric]]\nmatch = 'ops/s'\nbetter = 'higher'"}
	for name, content := range stating("lower", "lower") {
		p["r/"+name] = content
	}
	if got := p.firstRow(t, nil).Rule.Better; got != model.Higher {
		t.Errorf("configured higher: %s", got)
	}
}

func TestGosZerosAreValues(t *testing.T) {
	files := goNights(func(day int) string {
		if day == 8 {
			return "BenchmarkA-2 \t--- FAIL: BenchmarkA-2\nBenchmarkB-2 1 1 ns/op\n"
		}
		return fmt.Sprintf("BenchmarkA-2 1 0 B/op %d allocs/op 0 stalls/op\n", day/5*2)
	})
	r := planOf(t, `{"m": {"A": {"B/op": 0, "allocs/op": 0, "stalls/op": 0}}}`, files)
	for i, want := range []model.Status{model.Keep, model.Regression, model.Keep} {
		if row := r.Rows()[i]; row.Status != want || row.N != 7 || len(row.Drops()) != 1 {
			t.Errorf("%s: %s of %d runs, %v", row.Metric, row.Status, row.N, row.Drops())
		}
	}
}

func TestAMistypedDateIsNamedAndDoesNotTakeTheWindow(t *testing.T) {
	const baselines = `{"m": {"A": {"ns/op": 9}}}`
	const result = "pkg: m\nBenchmarkA 1 5 ns/op\n"
	for _, date := range []string{"2062-06-06", "2099-01-01"} {
		for name, content := range map[string]string{
			date + ".txt":   result,
			date + "/a.txt": result,
			"a.csv":         "date,model,config,ns/op\n" + date + ",m,A,5\n",
		} {
			files := goNights(func(int) string { return "BenchmarkA 1 4 ns/op\n" })
			files[name] = content
			r := planOf(t, baselines, files)
			builds := r.Rows()[0].Series().Builds
			isNamed := len(r.Warnings) == 1 && strings.Contains(r.Warnings[0].Message, date)
			if r.Window.To.String() != "2026-06-08" || builds[len(builds)-1].Date != r.Window.To || !isNamed {
				t.Errorf("%s in %s: %s, %v", date, name, r.Window.Dates(), r.Warnings)
			}
		}
	}
}

func TestAUnitThatOpposesTheNameLeavesNoDirection(t *testing.T) {
	for _, c := range []struct {
		metric, unit string
		want         model.Direction
	}{
		{"throughput", "s/it", ""},
		{"runtime", "it/s", ""},
		{"throughput", "it/s", model.Higher},
		{"runtime", "s/it", model.Lower},
		{"errors", "req/s", meaning.Direction("errors")},
	} {
		r := planWith(t, "", map[string]string{
			"b/b.json": fmt.Sprintf(`{"m": {"c": {%q: 9}}}`, c.metric),
			"r/r.csv":  "date,model,config,metric,value,unit\n2026-06-01,m,c," + c.metric + ",2," + c.unit + "\n",
		})
		isNamed := strings.Contains(fmt.Sprint(r.Warnings), "disagree")
		if got := r.Rows()[0].Rule.Better; got != c.want || isNamed != (c.want != meaning.Direction(c.metric)) {
			t.Errorf("%s in %s is better %q, want %q: %v", c.metric, c.unit, got, c.want, r.Warnings)
		}
	}
}
