package asv

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// These files are synthetic.
const (
	benchmarks = `{"sorts.Suite.time_sort": {"type": "time", "unit": "seconds", "param_names": ["n", "kind"]},
	"sorts.track_size": {"type": "track", "unit": "KB", "param_names": []},
	"sorts.track_wait": {"type": "track", "unit": "ms", "param_names": []}, "version": 2}`
	common = `"commit_hash": "9f2c1e7a", "date": 1780315200000, "python": "3.12", "env_name": "existing-py_home_me",
	"params": {"cpu": "Ryzen", "machine": "desk"}, "requirements": {"numpy": "2.1", "six": ""}, `
	version2 = `{` + common + `"env_vars": {"API_TOKEN": "abc"}, "result_columns": ["result", "params", "version"],
	"results": {"sorts.Suite.time_sort": [[1, 2, null, NaN],
		[["10", "20"], ["'list'", "<Tree object at 0x7f>"]], "c0de"],
	"sorts.track_size": [[900], []], "sorts.track_wait": [[20]], "sorts.peakmem_gone": []}, "version": 2}`
	version1 = `{` + common + `"results": {"sorts.mem_list": 64,
	"sorts.Suite.time_sort": {"result": [1, 2], "params": [["10", "20"], ["'list'"]]}}, "version": 1}`
)

// readFiles spells what a results folder gives, with a result in its machine's folder.
func readFiles(t *testing.T, suite, result string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	must(os.Mkdir(filepath.Join(dir, "desk"), 0o777))
	must(os.WriteFile(filepath.Join(dir, suiteFile), []byte(suite), 0o666))
	must(os.WriteFile(filepath.Join(dir, "desk", "9f2c1e7a-py3.12.json"), []byte(result), 0o666))
	scanner := resultstest.ScanAll(t, dir, Format)
	found, err := scanner.Results()
	must(err)
	return strings.ReplaceAll(resultstest.Spell(results.Runs(found), scanner.Warnings()), "2026-06-01 ", "")
}

func TestVersion2(t *testing.T) {
	const on = " / py3.12 API_TOKEN=(hidden) numpy=2.1 Ryzen "
	want := strings.Join([]string{
		"sorts.Suite time_sort n=10 kind=list" + on + "time_s=1",
		"sorts.Suite time_sort n=10 kind=<Tree object>" + on + "time_s=2",
		"sorts.Suite time_sort n=20 kind=list" + on + "time_s=NaN the benchmark failed",
		"sorts track_size" + on + "KB=900 lower",
		"sorts track_wait" + on + "time_s=0.02",
		"sorts peakmem_gone" + on + "peak_memory_bytes=NaN the benchmark failed",
	}, "\n")
	if got := readFiles(t, benchmarks, version2); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestVersion1(t *testing.T) {
	const on = " / py3.12 numpy=2.1 Ryzen "
	want := "sorts mem_list" + on + "memory_bytes=64\n" +
		"sorts.Suite time_sort n=10 kind=list" + on + "time_s=1\nsorts.Suite time_sort n=20 kind=list" + on + "time_s=2"
	if got := readFiles(t, benchmarks, version1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDamage(t *testing.T) {
	if got := readFiles(t, benchmarks[:50], version2); !strings.Contains(got, "its benchmarks.json cannot be read") {
		t.Error(got)
	}
	changed := func(from, to string) string { return strings.Replace(version2, from, to, 1) }
	resultstest.Check(t, Format, "a.json", map[string]string{
		version1:                                "so its parameters have no names",
		version2:                                "time_sort param1=10 param2=list",
		changed(", NaN]", "]"):                  "it has 3 values for 4 combinations",
		changed(`"version": 2`, `"version": 3`): "reads up to 2",
		changed("1780315200000", `null`):        "its date cannot be read",
		version2[:300]:                          "cut short",
	})
}

func FuzzASV(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", version1, version2) }

func TestTheFilesBesideTheResultsAreItsOwn(t *testing.T) {
	const benchmark = `"write.time_csv": {"param_names": [], "unit": "seconds"}`
	for _, file := range [][2]string{
		{"machine.json", `{"cpu": "Ryzen", "machine": "desk", "version": 1}`},
		{suiteFile, `{"version": 2, ` + benchmark + `}`},
		{suiteFile, `{` + benchmark + strings.Repeat(" ", 300<<10) + `}`},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
		if scanner := resultstest.ScanAll(t, dir, Format); scanner.Formats()[file[0]] != Format.Name {
			t.Errorf("%.60s is not recognised", file[1])
		}
	}
}
