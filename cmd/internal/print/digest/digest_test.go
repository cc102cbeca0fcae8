package digest

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/modeltest"
)

// crowded is a morning with more incidents, and longer names, than any screen holds.
func crowded(incidents int) incident.Judgement {
	row := modeltest.Row(strings.Repeat("長", 80), 1, 100, 100, 100, 100, 130, 130, 130, 130)
	row.Model = "fix #12 \x1b[2J" + strings.Repeat("m", 90)
	today := incident.Judge(incident.Evidence{Rows: []*model.Row{row}})
	one := *today.Incidents[0]
	one.Owners = []string{"@example/" + strings.Repeat("o", 30)}
	one.Commits.List = slices.Repeat([]model.Commit{{SHA: "0123456789", Title: row.Model}}, 30)
	known, _ := one.ToTrack()
	known.Reason, known.Link = row.Model, "https://example.com/issues/7"
	one.Known = []*incident.Known{known}
	today.Incidents = nil
	for n := range incidents {
		one.State = incident.States[n%len(incident.States)]
		today.Incidents = append(today.Incidents, new(one))
	}
	return today
}

func TestTheDigestFitsOneScreen(t *testing.T) {
	for _, width := range []int{80, 100} {
		for _, incidents := range []int{1, 2, 6, 40} {
			text := Morning(crowded(incidents), width).Cut(width)
			lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
			tooWide := slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > width })
			if len(lines) > height || tooWide || strings.Contains(text, "\x1b") {
				t.Errorf("%d incidents in %d columns:\n%s", incidents, width, text)
			}
		}
	}
}

func TestALinkIsNeverCut(t *testing.T) {
	morning := Morning(crowded(6), 100)
	for _, text := range []string{morning.Cut(100), morning.Markdown(model.Links{})} {
		if !strings.Contains(text, "https://example.com/issues/7") {
			t.Errorf("no link in:\n%s", text)
		}
	}
}

func TestAnIncidentSaysHowMuchOfItIsTracked(t *testing.T) {
	stepped := func(config string) *model.Row { return modeltest.Row(config, 1, 100, 100, 100, 100, 130, 130, 130) }
	rows := []*model.Row{stepped("a"), stepped("b")}
	rows[1].Metric, rows[1].Case = "ttft_ms", "b"
	known, err := incident.Diagnose(rows[0]).ToTrack()
	if err != nil {
		t.Fatal(err)
	}
	known.Reason, known.Owner = "slow", "ana"
	today := incident.Judge(incident.Evidence{Rows: rows, Known: incident.NewKnownList([]*incident.Known{known})})
	text := Morning(today, 100).Cut(100)
	for _, want := range []string{"slow · owner ana", "only 1 of its 2 series is tracked", "makes all its series"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestAFlagSurvivesWrapping(t *testing.T) {
	today := crowded(1)
	i := today.Incidents[0]
	for length := 60; length < 90; length++ {
		i.Commits = model.CommitRange{Note: strings.Repeat("x", length) + " check --dry-run"}
		if text := Morning(today, 100).Cut(100); !strings.Contains(text, "--dry-run") {
			t.Fatalf("the flag is broken in:\n%s", text)
		}
	}
}

func TestOneModelsRecoveryIsToldOnceWhileAnotherIsStillWorse(t *testing.T) {
	rows := func(later ...float64) []*model.Row {
		stepped := []float64{100, 100, 100, 100, 130, 130, 130}
		mended := modeltest.Row("a", 1, slices.Concat(stepped, later)...)
		lasting := modeltest.Row("b", 1, slices.Concat(stepped, slices.Repeat([]float64{130}, len(later)))...)
		mended.Model, lasting.Model, lasting.Case = "Mended", "Lasting", "b"
		return []*model.Row{mended, lasting}
	}
	known, err := incident.Judge(incident.Evidence{Rows: rows()[:1]}).Incidents[0].ToTrack()
	if err != nil {
		t.Fatal(err)
	}
	known.Link, known.Owner = "https://example.com/7", "ana"
	told := 0
	for builds := range 5 {
		evidence := incident.Evidence{Rows: rows(slices.Repeat([]float64{100}, builds)...)}
		evidence.Known = incident.NewKnownList([]*incident.Known{known})
		text := Morning(incident.Judge(evidence).ThisMorning(), 100).Cut(100)
		told += strings.Count(text, "Mended has recovered · owner ana https://example.com/7")
	}
	if told != 1 {
		t.Errorf("the recovery was told on %d mornings", told)
	}
}
