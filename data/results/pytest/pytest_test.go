package pytest

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// testdata/sort.json was written by pytest-benchmark 5.3.0, and has less of the machine's description.

func TestTheHarnessesOwnFile(t *testing.T) {
	resultstest.Want(t, Format, "a.json", resultstest.Sample(t, "sort.json"),
		"2026-12-25 test_sort.py test_sort[10] AMD EPYC mean_s=8.980000529845711e-07",
		"2026-12-25 test_sort.py test_sort[10] AMD EPYC median_s=5.760002750321291e-07",
		"2026-12-25 test_sort.py test_sort[10] AMD EPYC min_s=4.3050022213719785e-07",
		"2026-12-25 test_sort.py test_sort[1000] AMD EPYC mean_s=7.76833318620144e-06",
		"2026-12-25 test_sort.py test_sort[1000] AMD EPYC median_s=7.340999673033366e-06",
		"2026-12-25 test_sort.py test_sort[1000] AMD EPYC min_s=7.280999852810055e-06")
}

func TestOtherVersionsAndDamage(t *testing.T) {
	sample := resultstest.Sample(t, "sort.json")
	changed := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	resultstest.Check(t, Format, "a.json", map[string]string{
		changed(`"brand_raw"`, `"brand"`):               "test_sort[10] AMD EPYC mean_s",
		changed(`"AMD EPYC"`, `"unknown"`):              "test_sort[10] mean_s",
		changed(`::test_sort[1000]`, `::test_sort[10]`): "test_sort[10] #2 AMD EPYC mean_s=7.7",
		changed(`"mean"`, `"average"`):                  "cannot be read (test_sort.py::test_sort[10]: it lacks",
		changed(`2026-12-25T`, `06/12/2026 `):           "could be day-first or month-first; give --date-order",
		sample[:len(sample)/2]:                          "cut short",
		`{"machine_info": {}, "benchmarks": []}`:        "it holds no measurement",
	})
}

func FuzzPytest(f *testing.F) {
	resultstest.Fuzz(f, Format, "a.json", resultstest.Sample(f, "sort.json"))
}
