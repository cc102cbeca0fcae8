package cli

import (
	"strings"
	"testing"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/modeltest"
)

type sampleLine struct{ group, name, value, note string }

func sampleTable(lines ...sampleLine) string {
	return string(render(Table, tabulate("", table.Columns[sampleLine]{
		table.Group("Config", func(l sampleLine) string { return l.group }),
		table.Text("Name", func(l sampleLine) string { return l.name }),
		table.Decimal("Value", func(l sampleLine) string { return l.value }),
		table.Note("Note", func(l sampleLine) string { return l.note }),
	}, lines)))
}

func TestRowsAreGroupedAndSayWhatTheyShareOnce(t *testing.T) {
	got := sampleTable(
		sampleLine{"c=1", "a", "7,380", "late"},
		sampleLine{"c=2", "a", "0.4317", "odd"},
		sampleLine{"c=1", "b", "45.53", "late"},
		sampleLine{"c=2", "b", "", ""})
	want := strings.Join([]string{
		"    Name       Value",
		"  c=1  (late)",
		"    a     7,380",
		"    b        45.53",
		"  c=2",
		"    a         0.4317  odd",
		"    b",
	}, "\n") + "\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestWhatIsTooLongMovesDownAndIsNeverCut(t *testing.T) {
	name, link := strings.Repeat("n", 95), "https://example.com/"+strings.Repeat("a-", 30)
	got := sampleTable(sampleLine{"", name, "12345.678", strings.Repeat("word ", 30) + link})
	for line := range strings.SplitSeq(got, "\n") {
		if width(line) > lineWidth {
			t.Errorf("%d columns: %s", width(line), line)
		}
	}
	for part, want := range map[string]int{name: 1, link: 1, "12345.678": 1, "word": 30} {
		if strings.Count(got, part) != want {
			t.Errorf("want %q %d times in:\n%s", part, want, got)
		}
	}
}

func TestTriageGivesAnIncidentsCommitsAndAStoppedSeriesItsLastDate(t *testing.T) {
	judged := incident.Judge(incident.Evidence{Rows: []*model.Row{
		modeltest.Row("stepped", 100, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150),
		modeltest.Row("silent", 120, 100, 100, 100),
	}})
	judged.Incidents[0].Commits.List = []model.Commit{{SHA: "1a2b3c4d5e", Title: "Rework it", Author: "Ana"}}
	for _, format := range []Format{Table, Markdown} {
		text := string(Triage(model.Header{}, judged, format))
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
