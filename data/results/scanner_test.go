package results_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/model"
)

const oneRun = `{"toy": {"a": 1}}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return dir
}

// expectScan reads from a day on, and compares each run's file and build, and each warning.
func expectScan(t *testing.T, roots []string, since model.Date, want ...string) *results.Scanner {
	t.Helper()
	scanner, err := results.NewScanner(t.Context(), roots, []results.Format{toy{}.format()}, results.Options{})
	must(t, err)
	must(t, scanner.ReadSince(t.Context(), since, &results.Progress{}))
	var got []string
	found, err := scanner.Results()
	must(t, err)
	for _, result := range found {
		got = append(got, result.File+" "+result.Build.String())
	}
	for _, warning := range scanner.Warnings() {
		got = append(got, warning.File+" "+warning.Message)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	return scanner
}

func TestOldFilesWaitUnread(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"toy_2026-01-01.json": "",
		"2026-02-01/a.json":   "",
		"toy_2026-06-01.json": oneRun,
		"2026-06-02/a.json":   oneRun,
		".hidden/a.json":      oneRun,
	})
	since, _ := toy{}.format().ReadName("toy_2026-06-01.json")
	scanner := expectScan(t, []string{dir}, since, "2026-06-02/a.json Jun 2", "toy_2026-06-01.json Jun 1")
	if got := fmt.Sprint(scanner.Unread()); got != "[2026-01-01 2026-02-01]" {
		t.Error(got)
	}
}

func TestEveryOneOfManyBuildsIsListed(t *testing.T) {
	files := map[string]string{"1100/new.json": `{"toy": {"a": 1}, "date": "2026-06-01"}`}
	since, _ := toy{}.format().ReadName("toy_2026-06-01.json")
	for night := range 200 {
		files[fmt.Sprintf("%d/toy_%s.json", 1000+night, since-300+model.Date(night))] = oneRun
	}
	expectScan(t, []string{folderOf(t, files)}, since, "1100/new.json Jun 1 (build 1100)")
}

func TestANumberedFolderIsABuildUnlessItIsAYear(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"2026/toy_2026-06-04.json": oneRun,
		"2026/toy_2026-06-05.json": oneRun,
		"7/toy_2026-06-01.json":    oneRun,
		"7/toy_2026-06-02.json":    oneRun,
	})
	expectScan(t, []string{dir}, 0,
		"2026/toy_2026-06-04.json Jun 4",
		"2026/toy_2026-06-05.json Jun 5",
		"7/toy_2026-06-01.json Jun 1 (build 7)",
		"7/toy_2026-06-02.json Jun 1 (build 7)")
}

func TestEachFileIsReadOnce(t *testing.T) {
	dir := folderOf(t, map[string]string{"a/toy_2026-06-01.json": oneRun})
	if err := os.Symlink(dir, filepath.Join(dir, "a", "loop")); err != nil {
		t.Skip(err)
	}
	expectScan(t, []string{filepath.Join(dir, "a"), dir}, 0, "a/toy_2026-06-01.json Jun 1")
}

func TestALargeFileIsJudgedByItsBeginning(t *testing.T) {
	padding := strings.Repeat(" ", 300<<10)
	dir := folderOf(t, map[string]string{
		"early.json":          `{"toy": {"a": 1},` + padding + `"date": "2026-06-01"}`,
		"late.json":           `{"date": "2026-06-01",` + padding + `"toy": {"a": 1}}`,
		"toy_2026-06-02.json": padding + oneRun,
	})
	expectScan(t, []string{dir}, 0, "early.json Jun 1", "toy_2026-06-02.json Jun 2")
}

func TestIndentedJSONHasNoLimitOnItsLines(t *testing.T) {
	content := "{\n" + `"toy": {"a": 1},` + strings.Repeat("\n", 2*results.MaxRows) + `"date": "2026-06-01"}`
	expectScan(t, []string{folderOf(t, map[string]string{"a.json": content})}, 0, "a.json Jun 1")
}

func TestTheNewestBuildIsNamedIfItLeftNoResult(t *testing.T) {
	files := map[string]string{
		"7/build.json":  `{"date": "2026-06-01"}`,
		"8/build.json":  `{"date": "2026-06-02T04:00:00Z"}`,
		"8/job/a.json":  `{"toy": {"a": 1}, "date": "2026-06-02T03:00:00Z"}`,
		"8/job/out.log": "done",
	}
	const run = "8/job/a.json Jun 2 (build 8)"
	expectScan(t, []string{folderOf(t, files)}, 0, run)
	files["9/build.json"], files["9/job/out.log"] = `{"date": "2026-06-03"}`, "out of memory"
	expectScan(t, []string{folderOf(t, files)}, 0, run,
		"9/build.json skipped: its build left no result; run the benchmarks again, or remove its folder")
}

func TestATrialNamesAnEmptyFileBesideItsResults(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"parse.out": oneRun, "sort.out": "", "stderr.out": "", "notes.out": "all well", "build.log": "",
	})
	scanner, err := results.NewScanner(t.Context(), []string{dir}, []results.Format{toy{}.format()}, results.Options{})
	must(t, err)
	must(t, scanner.ReadSince(t.Context(), 0, &results.Progress{}))
	scanner.Trial(0, "")
	if warnings := scanner.Warnings(); len(warnings) != 1 || warnings[0].File != "sort.out" || !warnings[0].Skipped {
		t.Errorf("got %v", warnings)
	}
}

func TestARemnantIsNamedBesideItsLike(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"2026-06-01/sort-1f2e3d4.out": oneRun,
		"2026-06-02/sort-abc9876.out": "",
		"2026-06-03/sort-0011223.out": "[\n]\n",
		"2026-06-04/sort-4455667.out": `{"to`,
		"2026-06-04/sort-4455667.err": "",
		"2026-06-04/lint.json":        "[]",
		"2026-06-05/sort-8899001.out": "<html>502 Bad Gateway</html>",
	})
	expectScan(t, []string{dir}, 0,
		"2026-06-01/sort-1f2e3d4.out Jun 1",
		"2026-06-02/sort-abc9876.out skipped: the file is empty; fetch it again or remove it",
		"2026-06-03/sort-0011223.out skipped: it holds no measurement; run the benchmarks again, or remove it",
		"2026-06-04/sort-4455667.out skipped: line 1, column 5: the JSON ends too early, "+
			"as if the file were cut short; fetch it again or remove it",
		"2026-06-05/sort-8899001.out skipped: it is in none of the result formats; see docs/formats.md")
}
