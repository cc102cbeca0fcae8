package results

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var allFormats = []Format{Results{}, Matrix{}, JSON{}, GoBench{}, Delimited{}}

// digest spells everything that was read from a file, a line for each value and each warning.
func digest(name, content string, options Options) string {
	found, warnings := Read(name, []byte(content), allFormats, options)
	var text strings.Builder
	for _, r := range found {
		for i, metric := range r.Metrics {
			fmt.Fprintln(&text, strings.Join(strings.Fields(fmt.Sprint(r.Build.Date, " ", r.Build.ID, " ", r.Subject.Model, " ", r.Subject.Key(), " ",
				r.Subject.Hardware, " ", metric, "=", r.Values[i], r.Unit(), " ", r.Failure)), " "))
		}
	}
	for _, warning := range warnings {
		fmt.Fprintln(&text, "!", warning.Message)
	}
	return strings.TrimSpace(text.String())
}

func TestOrdinaryVariationReadsTheSame(t *testing.T) {
	const clean = "date,model,config,latency_ms\n2026-06-03,modèle,short,1234.5\n2026-06-13,modèle,short,2\n"
	const want = "2026-06-03 modèle short latency_ms=1234.5\n2026-06-13 modèle short latency_ms=2"
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace("\n", "\r\n"))
	western, _ := charmap.Windows1252.NewEncoder().String(clean)
	const record = `{"Date": "2026-06-%s", "model": "mod\u00e8le", "config": "short", "latency_ms": %s}`
	first, second := fmt.Sprintf(record, "03", "1234.5"), fmt.Sprintf(record, "13", `"2"`)
	for name, content := range map[string]string{
		"clean":              clean,
		"BOM":                "\ufeff" + clean,
		"CR":                 replace("\n", "\r"),
		"UTF-16":             wide,
		"Windows-1252":       western,
		"decomposed accents": replace("è", "e\u0300"),
		"tabs":               replace(",", "\t"),
		"semicolons":         "sep=;\n" + replace(",", ";", "1234.5", "1.234,5"),
		"thousands":          replace("1234.5", `"1,234.5"`),
		"header spelling":    replace("date,model,config,latency_ms", ` Date ,MODEL, "Config",Latency (ms)`),
		"other column names": replace("date,", "day,", "config", "benchmark"),
		"title, blank rows":  "Nightly results, June\n\n" + replace("1234.5\n", "1234.5\n,,,\n\n"),
		"trailing commas":    replace("\n", ",\n"),
		"no final newline":   strings.TrimSpace(clean),
		"day first":          replace("2026-06-03", "03/06/2026", "2026-06-13", "13/06/2026"),
		"month first":        replace("2026-06-03", "6/3/2026 2:00 PM", "2026-06-13", "6/13/2026 2:00 PM"),
		"appended to itself": clean + clean,
		"long":               "value,metric,config,model,date,note\n1234.5,latency_ms,short,modèle,2026-06-03,x\n2,latency_ms,short,modèle,2026-06-13\n",
		"JSON Lines":         first + "\n\n" + second,
		"JSON Lines with CR": first + "\r" + second + "\r",
		"a JSON array":       "[" + first + ",\n" + second + "]",
	} {
		if got := digest("runs.txt", content, Options{}); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

const (
	requests = "date,run,ttft_ms,total_ms,output_tokens,wall_ms\n"
	goBench  = "date: 2026-06-01\ngoos: linux\npkg: example.com/p\ncpu: Zen\nBenchmarkA/n=1-8 \t 100\t 12.5 ns/op\t 0 B/op\nPASS\n"
	matrix   = `{"schema": 1, "model": "m", "results": [{"engine": "e", "profile": "p", "case": "a", "status": "FAIL", "attempted": 3, "succeeded": 2, "warmup_succeeded": 0, "p50_seconds": 9},
		{"engine": "e", "profile": "p", "case": "b", "status": "PASS", "warmup_succeeded": 0, "p50_seconds": 8}]}`
	omniName  = "result_test_a_random_1_4_20260601-120000.json"
	omni      = `{"date": "20260601-120000", "model_id": "m", "num_prompts": 4, "max_concurrency": 1, "request_rate": "inf", "completed": 4, "failed": 0, "mean_ttft_ms": "5", "mean_itl_ms": NaN}`
	diffusion = `[{"test_name": "test_b", "timestamp": "20260601-120000", "server_params": {"model": "m"}, "benchmark_params": {"name": "a", "dataset": "r", "num-prompts": 2, "max-concurrency": 1},
		"result": {"completed_requests": 1, "failed_requests": 0, "latency_mean": 3}}]`
)

func TestWhatIsRead(t *testing.T) {
	const header = "date,model,config,latency_ms"
	for _, c := range []struct{ name, content, want string }{
		{"a.csv", header + "\n03/04/2026,m,c,1\n", `! skipped: line 2: "03/04/2026" could be day-first or month-first; give --date-order`},
		{"a.csv", header + "\n2026-06-01,m,c,\"1,234\"\n", `! skipped: line 2: "1,234" could have a decimal mark or a thousands separator; give --decimal`},
		{"a.csv", "date;model;config;latency_ms\n2026-06-01;m;c;1.234\n", "give --decimal"},
		{"a.csv", "date;model;config;latency_ms\n2026-06-01;m;c;1,234\n", "latency_ms=1.234"},
		{"a.csv", header + "\n2026-06-01,m,c,1,5\n2026-06-02,m,c,2\n", "2026-06-02 m c latency_ms=2\n! skipped 1 line (line 2: it has 5 cells for 4 columns)"},
		{"a.csv", header + "\n2026-06-01,m,\"c,1\n2026-06-02,m,c,2\n", "2026-06-02 m c latency_ms=2\n! skipped 1 line (line 2: a stray quote"},
		{"a.csv", header + ",tpot_ms\n2026-06-01,m,c,1,2\n2026-06-02,m,c,1", "! skipped 1 line (line 3: it has only 4 of 5 cells)"},
		{"a.csv", header + "\n2026-06-01,m,c,#DIV/0!\n", `latency_ms=NaN "#DIV/0!" is not a number`},
		{"a.csv", header + ",Latency ms\n2026-06-01,m,c,1,2\n", "two columns called latency_ms"},
		{"a.csv", header + ",status\n2026-06-01,m,c,1,timeout\n", "its status is timeout"},
		{"a.csv", header + ",failed,success\n2026-06-01,m,c,1,5,true\n2026-06-02,m,c,1,0,false\n2026-06-03,m,c,1,0,1", "its failed is 5\n2026-06-02 m c latency_ms=1 its success is false\n2026-06-03 m c latency_ms=1"},
		{"a.csv", header + ",gpu,warmup,units,build\n2026-06-01,m,c,1,A100,0,s,7.0\n", "2026-06-01 7 m c / cold A100 latency_ms=1s"},
		{"a.csv", header + ",concurrency\n2026-06-01,m,c,1,1\n2026-06-01,m,c,9,64\n", "! runs that differ in the column concurrency"},
		{"a.csv", header + "\n", "a header and no rows"},
		{"a.csv", header + "\n" + strings.Repeat("\n", 2*MaxRows), "past the limit"},
		{"a.csv", header + "\n" + strings.Repeat(",", 2*MaxCells), "past the limit"},
		{"a.jsonl", "// a remark\n" + `{"model": "m", "config": "c", "latency_ms": NaN}` + "\n" + `{"model": "m", "con`, "m c latency_ms=NaN\n! skipped 2 lines"},
		{"a.csv", requests + "2026-06-01 23:59,1,10,110,11,2000\n2026-06-02 00:01,1,30,430,21,2000\n2026-06-01 23:59,1,20,20,1,2000\n",
			"2026-06-01 default default ttft_p50_ms=20\n2026-06-01 default default ttft_p95_ms=29\n2026-06-01 default default tpot_p95_ms=19\n2026-06-01 default default tokens_per_second=16.5"},
		{"a.csv", requests + "2026-06-01,1,10,110,11,2000\n2026-06-01,1,,,,2000\n", "a request has no valid timings"},
		{"a.csv", requests + "2026-06-01,1,10,110,11,2000\n2026-06-01,1,10,11", "a line of its requests is unreadable"},
		{"a.log", goBench, "2026-06-01 example.com/p BenchmarkA/n=1 Zen ns/op=12.5\n2026-06-01 example.com/p BenchmarkA/n=1 Zen B/op=0"},
		{"a.log", goBench + "--- FAIL: BenchmarkA/n=1-8\n", "ns/op=12.5 the benchmark failed"},
		{"2026-06-05.txt", "BenchmarkA 1 4 ns/op\nBenchmarkA-2 1 2 ns/op\nBenchmarkA-4 1 1", "2026-06-05 default BenchmarkA ns/op=4\n2026-06-05 default BenchmarkA-2 ns/op=2\n! skipped 1 line"},
		{"m.json", matrix, "m a / e / p p50_seconds=9 FAIL 2/3\nm b / e / p / cold p50_seconds=8"},
		{"m.json", "// a remark\n" + matrix, "other text before its JSON"},
		{omniName, omni, "2026-06-01 m a_random c=1 n=4 mean_ttft_ms=5\n2026-06-01 m a_random c=1 n=4 mean_itl_ms=NaN"},
		{omniName, strings.Replace(omni, `"failed": 0`, `"failed": 1`, 1), "1 of its requests failed"},
		{omniName, strings.Replace(omni, "mean_itl_ms", "mean_ttft_ms", 1), "a metric twice"},
		{"renamed.json", omni, "says which test ran"},
		{"d.json", diffusion, "2026-06-01 m b a c=1 latency_mean=3 only 1 of 2 requests completed"},
	} {
		if got := digest(c.name, c.content, Options{}); !strings.Contains(got, c.want) {
			t.Errorf("%.200q\ngot  %s\nwant %s", c.content, got, c.want)
		}
	}
	if got := digest("a.csv", "date;model;config;latency_ms\n03/04/2026;m;c;1.234\n", Options{DateOrder: "mdy", Decimal: ','}); got != "2026-03-04 m c latency_ms=1234" {
		t.Errorf("with settings: %s", got)
	}
}

func TestOtherFilesArePassedOver(t *testing.T) {
	for name, content := range map[string]string{
		"a.log": "[INFO] the model is up, config: x\n", "meta.json": `{"agent": {"id": 1}}`, "gpu.csv": "timestamp,memory_used_mib\n2026-06-01,7\n",
		"plan.csv": "id,model,config,metric,pointer\n", "a.png": "\x89PNG\r\n\x1a\n\x00\x00", "empty.txt": "",
	} {
		if got := digest(name, content, Options{}); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

// fuzzFormat holds that no content crashes a reader, or gives a run that is malformed.
func fuzzFormat(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
		f.Add([]byte(seed[:len(seed)*2/3]))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		found, warnings := Read(name, content, allFormats, Options{})
		for _, r := range found {
			if r.Subject == nil || r.Build == nil || len(r.Metrics) != len(r.Values) || r.Sparse && len(r.Values) != 1 {
				t.Fatalf("a malformed run: %+v", r)
			}
		}
		if name == omniName && len(found)+len(warnings) == 0 {
			t.Fatal("a file named like a result was swallowed")
		}
	})
}

func FuzzOmni(f *testing.F)      { fuzzFormat(f, omniName, omni) }
func FuzzDiffusion(f *testing.F) { fuzzFormat(f, "diffusion_result_b_20260601-120000.json", diffusion) }
func FuzzMatrix(f *testing.F)    { fuzzFormat(f, "m.json", matrix) }
func FuzzGoBench(f *testing.F)   { fuzzFormat(f, "a.txt", goBench) }
func FuzzRecords(f *testing.F) {
	fuzzFormat(f, "a.jsonl", `{"date": "2026-06-01", "model": "m", "config": "c", "metric": "x", "value": 1}`+"\n"+`{"model": "m", "unit": "ms"}`, `[{"model": "m", "config": "c", "qps": 1}]`)
}
func FuzzDelimited(f *testing.F) {
	fuzzFormat(f, "a.csv", "Title\ndate;model;config;metric;value;unit;warmup\n13.06.2026;m;\"c\";x;1,5;ms;cold\n", requests+"2026-06-01,1,10,110,11,2000\n",
		"date\tmodel\tconfig\tqps\n2026-06-01\tm\tc\t1\n")
}
