package results_test

import (
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/table"
	"plumbline/model"
)

func TestALinkKeepsOnlyItsPublicPart(t *testing.T) {
	for link, want := range map[string]string{
		"https://ci:secret@ci.example.com/b/7?token=secret#key=secret": "https://ci.example.com/b/7",
		"https://secret@ci.example.com:8080/b/7;jsessionid=secret":     "https://ci.example.com:8080/b/7",
		"https://ci:sec#ret@ci.example.com/b/7":                        "",
		"file:///home/someone/7":                                       "",
		"ci:secret@ci.example.com":                                     "",
	} {
		if got := results.PublicLink(link); got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

func scanTables(t *testing.T, dir string) ([]*results.Result, []model.Warning) {
	t.Helper()
	tables := []results.Format{table.Delimited}
	scanner, err := results.NewScanner(t.Context(), []string{dir}, tables, results.Options{})
	must(t, err)
	must(t, scanner.ReadSince(t.Context(), 0, &results.Progress{}))
	found, err := scanner.Results()
	must(t, err)
	return found, scanner.Warnings()
}

func TestABuildFilesCheckoutWinsExceptInAHistory(t *testing.T) {
	const header = "model,config,commit,branch,latency_ms\n"
	dir := folderOf(t, map[string]string{
		"build.json": `{"date": "2026-06-01", "commit": "aaaa", "branch": "main",
			"url": "https://u:p@example.com/7?t"}`,
		"one.csv":     header + "one,c,bbbb,feature,1\n",
		"history.csv": header + "old,c,cccc,main,1\nnew,c,dddd,main,1\n",
	})
	found, _ := scanTables(t, dir)
	want := map[string]string{"one": "aaaa", "old": "cccc", "new": "dddd"}
	if len(found) != len(want) {
		t.Fatalf("%d runs count for main", len(found))
	}
	for _, result := range found {
		if result.Build.Commit != want[result.Subject.Model] || result.Build.URL != "https://example.com/7" {
			t.Errorf("%s is filed under %+v", result.Subject.Model, *result.Build)
		}
	}
}
