package cargo

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// These are synthetic.
const (
	libtest = `running 4 tests
test unit ... ignored
test loud ... hello
ok
test sum   ... bench:      37,174.25 ns/iter (+/- 7,527.43) = 44 MB/s
test a b ...
Warning: Unable to complete 100 samples in 5.0s.
bench:        3268 ns/iter (+/- 47)
test bad ... FAILED

test result: FAILED. 0 passed; 1 failed; 1 ignored; 2 measured
`
	criterion = `Benchmarking sort: Warming up for 3.0000 s
Benchmarking sort: Analyzing
sort                    time:   [998.10 ns 1.0010 µs 1.0040 µs]
                        change: [-2.0565% -0.2521% +1.6377%] (p = 0.79 > 0.05)
a group/with a long name/1024
                        time:   [320.62 ps 323.90 ps 327.55 ps]
                        thrpt:  [1.0000 KiB/s 1.5000 KiB/s 2.0000 KiB/s]
                 change:
                        time:   [−1.0000% +0.5000% +2.0000%] (p = 0.50 > 0.05)
                        thrpt:  [-2.0000% -0.5000% +1.0000%]
count                   time:   [1.0000 s 2.0000 s 3.0000 s]
                        thrpt:  [999.00  elem/s 1.2000 Kelem/s 1.3000 Kelem/s]
`
)

func TestBenchLines(t *testing.T) {
	resultstest.Want(t, Format, "a.txt", libtest,
		"default sum ns/iter=37174.25", "default sum MB/s=44", "default a b ns/iter=3268")
}

func TestCriterionHoweverItWasKept(t *testing.T) {
	colours := strings.NewReplacer("\nsort", "\r\x1b[2K\x1b[32msort\x1b[0m", "1.0010 µs", "\x1b[1m1.0010 us\x1b[0m")
	for _, content := range []string{
		criterion,
		strings.ReplaceAll(criterion, "µ", "┬╡"),
		strings.ReplaceAll(criterion, "\n", "\r\n2026-06-01T12:00:00.0000000Z "),
		colours.Replace(criterion),
	} {
		resultstest.Want(t, Format, "a.txt", content,
			"default sort ns/iter=1001",
			"default a group/with a long name/1024 ns/iter=0.3239",
			"default a group/with a long name/1024 bytes/s=1536",
			"default count ns/iter=2e+09",
			"default count elem/s=1200")
	}
}

func TestRepeatsAndDamage(t *testing.T) {
	line := func(value string) string { return "test a ... bench: " + value + " ns/iter (+/- 1)\n" }
	running := func(name string) string { return "Running b.rs (target/release/deps/" + name + "-0123456789abcdef)\n" }
	resultstest.Check(t, Format, "a.txt", map[string]string{
		running("x") + line("1") + running("y") + line("3"): "default a (x) ns/iter=1\ndefault a (y) ns/iter=3",
		line("1") + line("3"):                               "default a ns/iter=1\ndefault a #2 ns/iter=3",
		line("1") + "test b ... bench: 12":                  "line 2: b: its result is not whole",
		"test b ... bench: 12":                              "line 1: b: its result is not whole",
		line("1,23"):                                        "line 1: a: its result is not whole",
		criterion[:60]:                                      "line 1: sort has no whole result",
		criterion[:120]:                                     "line 3: sort: its result is not whole",
		strings.ReplaceAll(criterion, " ps", " fs"):         `the unit "fs" is unknown`,
	})
}

func TestTwoCratesProgramsOfOneNameStayApart(t *testing.T) {
	run := func(hash, value string) string {
		return "Running benches/bench.rs (target/release/deps/bench-" + strings.Repeat(hash, 16) + ")\n" +
			"test parse ... bench: " + value + " ns/iter (+/- 1)\n"
	}
	resultstest.Want(t, Format, "a.txt", run("a", "100")+run("b", "9,000")+run("a", "102"),
		"default parse (bench) ns/iter=101", "default parse (bench #2) ns/iter=9000")
}

func TestRarerOutputs(t *testing.T) {
	const result = "bench: 7 ns/iter (+/- 0)\n"
	resultstest.Check(t, Format, "a.txt", map[string]string{
		"test a ... " + result + result:                            "line 2: a result has no name",
		"test a ... bench: 12 MS/s (+/- 1)\n":                      `line 1: a: the unit "MS/s" is unknown`,
		"a time:   [1 ns 2 ns 3 ns]\n thrpt:  [3 cpb 2 cpb 1 cpb]": "a cycles/byte=2cycles/byte",
	})
	found, _ := results.Read("a.txt", []byte("b --- FAILED\ntest a ... "+result), []results.Format{Format},
		results.Options{})
	if len(found) != 2 || found[0].From.Subject.Config != "b" || found[0].Failure == "" {
		t.Errorf("the failure under --quiet is not among %d runs", len(found))
	}
}

func TestOtherTextIsNotTaken(t *testing.T) {
	resultstest.Want(t, Format, "README.md", libtest)
	resultstest.Want(t, Format, "a.log", "test a ... ok\nload time:   [3 s]\nbench: 5 ns/iter is our aim\n")
}

func FuzzCargo(f *testing.F) { resultstest.Fuzz(f, Format, "a.txt", libtest, criterion) }

func TestBenchmarksAreFoundAfterALongListOfTests(t *testing.T) {
	tests := strings.Repeat("test unit ... ignored\n", 20_000)
	if got := resultstest.Scan(t, Format, "a.log", tests+libtest); !strings.Contains(got, "ns/iter=3268") {
		t.Errorf("the folder gives %q", got)
	}
}
