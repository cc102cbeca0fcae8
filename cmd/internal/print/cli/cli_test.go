package cli

import (
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/modeltest"
)

func TestOneObjectAsJSONAndAsCSV(t *testing.T) {
	lines := []object{
		{{"name", "=a|b"}, {"unused", orNull("")}, {"gap", model.Some(-1.5)}, {"more", object(nil)}},
		{{"name", "模型\x1b"}, {"gap", 2}},
	}
	if got := asCSV(lines, "name unused gap"); got != "name,unused,gap\n'=a|b,,-1.5\n模型\ufffd,,2\n" {
		t.Errorf("CSV: %q", got)
	}
	const want = `{"name":"=a|b","unused":null,"gap":-1.5,"more":null}`
	if got := strings.Join(strings.Fields(lines[0].json()), ""); got != want {
		t.Errorf("JSON: %s", got)
	}
}

func TestNothingSteersTheTerminal(t *testing.T) {
	if got := Safe("a\tb\r\n\x1b\rc\xff"); got != "a\tb\r\n\ufffd\ufffdc\ufffd" {
		t.Errorf("text: %q", got)
	}
	if got := (object{{"a", "é\u009b\u202e"}}).json(); !strings.Contains(got, `"é\u009b\u202e"`) {
		t.Errorf("JSON: %q", got)
	}
}

func TestTriageGivesAnIncidentsCommitsAndAStoppedSeriesItsLastDate(t *testing.T) {
	judged := incident.Judge(incident.Evidence{Rows: []*model.Row{
		modeltest.Row("stepped", 100, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150),
		modeltest.Row("silent", 120, 100, 100, 100),
	}})
	judged.Incidents[0].Commits.List = []model.Commit{{SHA: "1a2b3c4d5e", Title: "Rework it", Author: "Ana"}}
	for _, format := range []Format{Table, Markdown} {
		text := Printer{Format: format, Width: 100}.Triage(model.Header{}, judged)
		rest := text
		inOrder := []string{"105: 1 series worse by 50.0%", "1a2b3c4 Rework it", "stopped reporting", "Jun 3"}
		for _, want := range inOrder {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("want %q next in:\n%s", want, text)
			}
		}
	}
}
