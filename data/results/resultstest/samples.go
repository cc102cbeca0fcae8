package resultstest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/results"
)

// Sample returns a file of the package's testdata.
func Sample(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Want holds that a content's Digest is exactly these lines.
func Want(t *testing.T, format results.Format, name, content string, lines ...string) {
	t.Helper()
	if got, want := Digest(name, content, results.Options{}, format), strings.Join(lines, "\n"); got != want {
		t.Errorf("%s: %.200q\ngot\n%s\nwant\n%s", name, content, got, want)
	}
}

// Scan is Digest for a file that is found in a folder, where a large one is judged by its beginning.
func Scan(t *testing.T, format results.Format, name, content string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	scanner, err := results.NewScanner(t.Context(), []string{dir}, []results.Format{format}, results.Options{})
	must(err)
	must(scanner.ReadSince(t.Context(), 0, &results.Progress{}))
	found, err := scanner.Results()
	must(err)
	return Spell(results.Runs(found), scanner.Warnings())
}
