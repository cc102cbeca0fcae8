package table

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
	"plumbline/model/quantity"
)

func TestOrdinaryVariationReadsTheSame(t *testing.T) {
	const clean = "date,model,config,latency_ms\n2026-06-03,modèle,short,1234.5\n2026-06-13,modèle,short,2\n"
	const want = "2026-06-03 modèle short latency_ms=1234.5\n2026-06-13 modèle short latency_ms=2"
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace("\n", "\r\n"))
	const record = `{"Date": "2026-06-%s", "model": "mod\u00e8le", "config": "short", "latency_ms": %s}`
	first, second := fmt.Sprintf(record, "03", "1234.5"), fmt.Sprintf(record, "13", `"2"`)
	const long = "value,metric,config,model,date,note\n" +
		"1234.5,latency_ms,short,modèle,2026-06-03,x\n2,latency_ms,short,modèle,2026-06-13\n"
	for name, content := range map[string]string{
		"clean":              clean,
		"BOM":                "\ufeff" + clean,
		"CR":                 replace("\n", "\r"),
		"UTF-16":             wide,
		"decomposed accents": replace("è", "e\u0300"),
		"tabs":               replace(",", "\t"),
		"semicolons":         "sep=;\n" + replace(",", ";", "1234.5", "1.234,5"),
		"thousands":          replace("1234.5", `"1,234.5"`),
		"header spelling":    replace("date,model,config,latency_ms", ` Date ,MODEL, "Config",Latency (ms)`),
		"other column names": replace("date,", "day,", "config", "benchmark"),
		"title, blank rows":  "Nightly results, June\n\n" + replace("1234.5\n", "1234.5\n,,,\n\n"),
		"trailing commas":    replace("\n", ",\n"),
		"no final newline":   replace(",2\n", ",2.0"),
		"day first":          replace("2026-06-03", "03/06/2026", "2026-06-13", "13/06/2026"),
		"month first":        replace("2026-06-03", "6/3/2026 2:00 PM", "2026-06-13", "6/13/2026 2:00 PM"),
		"appended to itself": clean + clean,
		"appended respelled": clean + replace("\n", "\r\n", "1234.5", `"1234.5"`),
		"long":               long,
		"JSON Lines":         first + "\n\n" + second,
		"JSON Lines with CR": first + "\r" + second + "\r",
		"a JSON array":       "[" + first + ",\n" + second + "]",
	} {
		if got := resultstest.Digest("runs.txt", content, results.Options{}, JSON, Delimited); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

const (
	header   = "date,model,config,latency_ms"
	requests = "date,run,ttft_ms,total_ms,output_tokens,wall_ms\n"
)

// check reads a CSV file's lines, and looks for a text in what was read.
func check(t *testing.T, want string, lines ...string) {
	t.Helper()
	resultstest.Check(t, Delimited, "a.csv", map[string]string{strings.Join(lines, "\n") + "\n": want})
}

func TestAmbiguitiesNeedASetting(t *testing.T) {
	const semicolons = "date;model;config;latency_ms"
	check(t, `! skipped: line 2: "03/04/2026" could be day-first or month-first; give --date-order`,
		header, "03/04/2026,m,c,1")
	check(t, `"26-06-01" needs its year in full`, header, "26-06-01,m,c,1", "26-06-02,m,c,1")
	check(t, "2026-06-13", header, "13-06-26,m,c,1", "14-06-26,m,c,1")
	check(t, `! skipped: line 2: "1,234" could have a decimal mark or a thousands separator; give --decimal`,
		header, `2026-06-01,m,c,"1,234"`)
	check(t, "give --decimal", semicolons, "2026-06-01;m;c;1.234")
	check(t, "latency_ms=1.234", semicolons, "2026-06-01;m;c;1,234")

	options := results.Options{DateOrder: "mdy", Decimal: ','}
	got := resultstest.Digest("a.csv", semicolons+"\n03/04/2026;m;c;1.234\n", options, Delimited)
	if got != "2026-03-04 m c latency_ms=1234" {
		t.Errorf("with settings: %s", got)
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	const good, read = "2026-06-02,m,c,2", "2026-06-02 m c latency_ms=2\n"
	check(t, read+"! skipped 1 line (line 2: it has 5 cells for 4 columns)", header, "2026-06-01,m,c,1,5", good)
	check(t, read+"! skipped 1 line (line 2: a stray quote", header, `2026-06-01,m,"c,1`, good)
	check(t, `latency_ms=NaN "#DIV/0!" is not a number`, header, "2026-06-01,m,c,#DIV/0!")

	const cutShort = header + ",tpot_ms\n2026-06-01,m,c,1,2\n2026-06-02,m,c,1"
	resultstest.Check(t, Delimited, "a.csv", map[string]string{
		header + "\n2026-06-01,m,c,1250\n2026-06-02,m,c,12":  "line 3: the file ends within a number",
		header + "\n2026-06-01,m,c,1250\n2026-06-02,m,c,990": "latency_ms=990",
		cutShort: "! skipped 1 line (line 3: it has only 4 of 5 cells)",
	})
	const lines = "// a remark\n" + `{"model": "m", "config": "c", "latency_ms": NaN}` + "\n" + `{"model": "m", "con`
	resultstest.Check(t, JSON, "a.jsonl", map[string]string{lines: "m c latency_ms=NaN\n! skipped 2 lines"})
}

func TestOptionalColumns(t *testing.T) {
	check(t, "its status is timeout", header+",status", "2026-06-01,m,c,1,timeout")
	check(t, "its failed is 5\n2026-06-02 m c latency_ms=1 its success is false\n2026-06-03 m c latency_ms=1",
		header+",failed,success", "2026-06-01,m,c,1,5,true", "2026-06-02,m,c,1,0,false", "2026-06-03,m,c,1,0,1")
	check(t, "2026-06-01 7 m c / cold A100 latency_ms=1s",
		header+",gpu,warmup,units,build", "2026-06-01,m,c,1,A100,0,s,7.0")
}

func TestATimestampAndAModelMakeATable(t *testing.T) {
	check(t, "2026-06-09 m default latency_ms=9", "timestamp,model,latency_ms", "2026-06-09T03:00:00Z,m,9")
}

func TestUnusableTables(t *testing.T) {
	check(t, "two columns called latency_ms", header+",Latency ms", "2026-06-01,m,c,1,2")
	check(t, "a header and no rows", header)
	check(t, "! skipped: it is not UTF-8 text; save it as UTF-8", header, "2026-06-01,mod\xe8le,c,1")
	check(t, "! skipped: it is not UTF-8 text", strings.Join(strings.Split(header, ""), "\x00"))
	check(t, "past the limit", header, strings.Repeat("\n", 2*results.MaxRows))
	check(t, "past the limit", header, strings.Repeat(",", 2*results.MaxCells))
}

func TestSingleRequests(t *testing.T) {
	const run, first = "2026-06-01 default default ", requests + "2026-06-01,1,10,110,11,2000"
	const want = run + "ttft_p50_ms=20\n" + run + "ttft_p95_ms=29\n" + run + "tpot_p95_ms=19\n" +
		run + "tokens_per_second=16.5"
	check(t, want, requests+"2026-06-01 23:59,1,10,110,11,2000",
		"2026-06-02 00:01,1,30,430,21,2000", "2026-06-01 23:59,1,20,20,1,2000")
	check(t, "a request has no valid timings", first, "2026-06-01,1,,,,2000")
	check(t, "a line of its requests is unreadable", first, "2026-06-01,1,10,11")
}

func FuzzJSON(f *testing.F) {
	const first = `{"date": "2026-06-01", "model": "m", "config": "c", "metric": "x", "value": 1}`
	resultstest.Fuzz(f, JSON, "a.jsonl",
		first+"\n"+`{"model": "m", "unit": "ms"}`,
		`[{"model": "m", "config": "c", "qps": 1}]`)
}

func FuzzDelimited(f *testing.F) {
	resultstest.Fuzz(f, Delimited, "a.csv",
		"Title\ndate;model;config;metric;value;unit;warmup\n13.06.2026;m;\"c\";x;1,5;ms;cold\n",
		requests+"2026-06-01,1,10,110,11,2000\n",
		"date\tmodel\tconfig\tqps\n2026-06-01\tm\tc\t1\n")
}

func TestAMarkThatMayPartThousandsIsRefused(t *testing.T) {
	const header = "date,model,config,latency_ms"
	check(t, "latency_ms=1.25\n", header, "2026-06-01,m,c,1.250", "2026-06-02,m,c,987")
	check(t, "latency_ms=1.25\n", "date\tconfig\tlatency_ms", "2026-06-01\tc\t1.250", "2026-06-02\tc\t60")
	check(t, "give --decimal", "date;model;config;latency_ms", "2026-06-01;m;c;1,250", "2026-06-02;m;c;987")
	check(t, "give --decimal", "date\tmodel\tconfig\tlatency_ms", "13.06.2026\tm\tc\t1.250")
	check(t, "latency_ms=1250", "date;model;config;latency_ms", "2026-06-01;m;c;1.250", "2026-06-02;m;c;987,5")
	check(t, "give --decimal", "date\tconfig\tlatency_ms", "2026-06-01\tc\t1.250", "2026-06-01\tother\t987")
	check(t, "latency_ms=1.25", header, "2026-06-01,m,c,1.250", "2026-06-02,m,c,2", "2026-06-02,m,other,987")
}

func TestAJSONNumberHasAPointWhateverTheMark(t *testing.T) {
	line := func(value string) string { return `{"model": "m", "config": "c", "latency_ms": ` + value + "}\n" }
	for _, mark := range []quantity.Mark{0, ','} {
		got := resultstest.Digest("a.jsonl", line("1.234")+line(`"2,5"`), results.Options{Decimal: mark}, JSON)
		if want := "m c latency_ms=1.234\nm c latency_ms=2.5"; got != want {
			t.Errorf("with the mark %q: got %s, want %s", mark, got, want)
		}
	}
}

func TestJSONLinesMayBeTwoFilesJoined(t *testing.T) {
	const file = "\ufeff" + `{"model": "m", "config": "c", "latency_ms": 1}` + "\n"
	resultstest.Want(t, JSON, "a.jsonl", file+file+"\x1a", "m c latency_ms=1", "m c latency_ms=1")
}

func TestALargeOrDamagedJSONArrayIsNotPassedOver(t *testing.T) {
	const row = `{"timestamp": "2026-06-01", "model": "m", "config": "c", "note": "}", "latency_ms": 1}`
	large := "[" + row + "," + strings.Repeat(" ", 300<<10) + row + "]"
	if got := resultstest.Scan(t, JSON, "a.json", large); !strings.Contains(got, "latency_ms=1") {
		t.Errorf("the large file gives %q", got)
	}
	resultstest.Check(t, JSON, "a.json", map[string]string{large[:len(large)-9]: "fetch it again"})
}

func TestTheTimeOfDayMayBeInAColumnOrInTheFilesName(t *testing.T) {
	const want = "2026-06-11 15:00:30"
	for name, content := range map[string]string{
		"a.csv":                     "date,time,model,config,ms\n2026-06-11,15:00:30,m,c,1\n",
		"b.csv":                     "date;time;model;config;ms\n11.06.2026;15:00:30;m;c;1\n",
		"c.csv":                     "date,time,model,config,ms\n2026-06-11T15:00:30Z,00:01:10,m,c,1\n",
		"runs-20260611-150030.csv":  "model,config,ms\nm,c,1\n",
		"2026-06-11T15-00-30-m.csv": "model,config,ms\nm,c,1\n",
	} {
		found, warnings := results.Read(name, []byte(content), []results.Format{Delimited}, results.Options{})
		if len(found) != 1 || time.Unix(found[0].At, 0).UTC().Format(time.DateTime) != want {
			t.Errorf("%s gives no run at %s: %d runs, %v", name, want, len(found), warnings)
		}
	}
}

func TestAFailedRunKeepsItsCountOfErrors(t *testing.T) {
	resultstest.Want(t, Delimited, "a.csv", "model,config,errors,exit_code,ms\nm,a,3,0,5\nm,b,3,1,5\n",
		"m a errors=3", "m a ms=5 its errors is 3",
		"m b errors=3 its exit_code is 1", "m b ms=5 its exit_code is 1")
}

func TestALongTablesLinesSayHowTheirRunWent(t *testing.T) {
	resultstest.Want(t, Delimited, "a.csv",
		"config,metric,value\na,ms,5\na,status,oom\nb,ms,6\nb,failed_requests,2\nc,ms,7\n",
		"default a ms=5 its status is oom",
		"default b ms=6 its failed_requests is 2", "default b failed_requests=2",
		"default c ms=7")
}

func TestNestedJSONSaysHowARunWent(t *testing.T) {
	const line = `{"model": "m", "config": "c", "ms": 5, `
	resultstest.Check(t, JSON, "a.jsonl", map[string]string{
		line + `"error": {"message": "x"}}`:                   "ms=5 its error",
		line + `"errors": ["", "x"]}`:                         "ms=5 its errors is 1",
		line + `"http_req_failed": {"fails": 9, "value": 0}}`: "ms=5\n",
		line + `"errors": ["", ""]}`:                          "ms=5\n",
		line + `"requests": {"total": 9, "errored": 3}}`:      "ms=5 3 of its requests failed",
	})
}

func TestAnEmptyReplyIsAFailedRequest(t *testing.T) {
	check(t, "a request failed", requests+"2026-06-01,1,10,110,11,2000", "2026-06-01,1,2,2,0,2000")
}

func TestALongTextInACellIsNotQuoted(t *testing.T) {
	const text = "401 for key secretsecret"
	for _, line := range []string{"2026-06-01,m,c," + text, "2026-06-01,m,c,key secretsecret", text + ",m,c,1"} {
		got := resultstest.Digest("a.csv", header+"\n"+line+"\n", results.Options{}, Delimited)
		if !strings.Contains(got, "line 2") || strings.Contains(got, "secret") {
			t.Error(got)
		}
	}
}

func TestBlanksThatNeverHadAValueAreNoSeries(t *testing.T) {
	resultstest.Want(t, Delimited, "a.csv", "model,config,a_ms,b_ms\nm,x,4,\nm,y,NA,9\nm,x,,\n",
		"m x a_ms=4", "m y b_ms=9", "m x a_ms=NaN")
}

// BenchmarkSparseTable reads a table in which each config fills its own column. Ten times the metrics may take at most
// twelve times the time.
func BenchmarkSparseTable(b *testing.B) {
	for _, metrics := range []int{99, 990} {
		var lines []byte
		for i := range 8 * metrics {
			const line = `{"date": "2026-06-0%d", "model": "m", "config": "c%d", "stage%[2]d_ms": 40}` + "\n"
			lines = fmt.Appendf(lines, line, 1+i/metrics, i%metrics)
		}
		b.Run(fmt.Sprint(metrics), func(b *testing.B) {
			for b.Loop() {
				runs, _ := results.Read("a.jsonl", lines, []results.Format{JSON}, results.Options{})
				if len(runs) != 8*metrics {
					b.Fatalf("%d runs", len(runs))
				}
			}
		})
	}
}

func TestAModelsErrorRateDoesNotDropItsAccuracy(t *testing.T) {
	const remedy = " its error_rate is 0.08; call it model_error_rate unless it counts failed requests"
	resultstest.Want(t, Delimited, "a.csv", "model,config,accuracy,val_loss,error_rate,ms\nm,c,0.92,0.3,0.08,5\n",
		"m c accuracy=0.92", "m c val_loss=0.3", "m c error_rate=0.08", "m c ms=5"+remedy)
	resultstest.Want(t, Delimited, "a.csv", "config,metric,value\nc,f1,0.9\nc,error_rate,0.08\n",
		"default c f1=0.9", "default c error_rate=0.08")
	resultstest.Want(t, Delimited, "a.csv", "model,config,model_error_rate,ms\nm,c,0.08,5\n",
		"m c model_error_rate=0.08", "m c ms=5")
	for _, column := range []string{"request_error_rate", "http_req_failed", "errors"} {
		check(t, "accuracy=0.92 its ", "model,config,accuracy,error_rate,"+column, "m,c,0.92,0.08,0.01")
	}
}

func TestLinesAreCountedAcrossAppendedFilesAndStrayQuotes(t *testing.T) {
	check(t, "latency_ms=4\n! skipped 2 lines (line 3: a stray quote; put the whole cell in quotes, and double the "+
		"quotes inside; line 8: it has 5 cells",
		"# nightly", header, `2026-06-01,m,"c,1`, "2026-06-02,m,c,2", "", "# again", header,
		"2026-06-03,m,c,3,3", "2026-06-04,m,c,4")
}
