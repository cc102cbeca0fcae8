// Package resultstest helps to test a result format.
package resultstest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// Digest spells all that the formats read from a file: a line for each value, then one for each warning.
func Digest(name, content string, options results.Options, formats ...results.Format) string {
	return Spell(results.Read(name, []byte(content), formats, options))
}

// Spell gives a line for each value, as "2026-06-01 7 model config H100 latency=1ms", and "! …" for each warning.
func Spell(found []*results.Run, warnings []model.Warning) string {
	var lines []string
	for _, r := range found {
		subject := r.From.Subject
		for i, metric := range r.Metrics {
			reading := metric + "=" + strconv.FormatFloat(r.Values[i], 'g', -1, 64) + r.Unit()
			run := words.Join(" ", r.Build.Date.String(), r.Build.ID, subject.Model, subject.Key())
			outcome := r.Failure
			if outcome == "" && r.FailedPct > 0 {
				outcome = model.Spell(r.FailedPct) + "% failed"
			}
			lines = append(lines, words.Join(" ", run, subject.Hardware, reading, string(r.Better()), outcome))
		}
	}
	for _, warning := range warnings {
		lines = append(lines, "! "+warning.Message)
	}
	return strings.Join(lines, "\n")
}

// Check reads each content as a file of that name. Its Digest must contain the text that the content maps to.
func Check(t *testing.T, format results.Format, name string, wants map[string]string) {
	t.Helper()
	for content, want := range wants {
		if got := Digest(name, content, results.Options{}, format); !strings.Contains(got, want) {
			t.Errorf("%s: %.200q\ngot  %s\nwant %s", name, content, got, want)
		}
	}
}

// Fuzz holds that no content crashes a format or gives a malformed run,
// and that a file which is named like one of its results is never passed over in silence.
func Fuzz(f *testing.F, format results.Format, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
		f.Add([]byte(seed[:len(seed)*2/3]))
	}
	expected := false
	if format.ReadName != nil {
		_, expected = format.ReadName(name)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		found, warnings := results.Read(name, content, []results.Format{format}, results.Options{})
		for _, r := range found {
			miscounted := len(r.Metrics) != len(r.Values) || r.Sparse && len(r.Values) != 1
			if r.From.Subject == nil || r.Build == nil || miscounted {
				t.Fatalf("a malformed run: %+v", r)
			}
		}
		if expected && len(found)+len(warnings) == 0 {
			t.Fatal("a file named like a result was passed over")
		}
	})
}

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

// ScanAll reads every file in and below a folder.
func ScanAll(t *testing.T, dir string, format results.Format) *results.Scanner {
	t.Helper()
	scanner, err := results.NewScanner(t.Context(), []string{dir}, []results.Format{format}, results.Options{})
	if err == nil {
		err = scanner.ReadSince(t.Context(), 0, &results.Progress{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return scanner
}

// Scan is Digest for a file that is found in a folder, where a large one is judged by its beginning.
func Scan(t *testing.T, format results.Format, name, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	scanner := ScanAll(t, dir, format)
	found, err := scanner.Results()
	if err != nil {
		t.Fatal(err)
	}
	return Spell(results.Runs(found), scanner.Warnings())
}
