package digest

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model"
	"plumbline/model/known"
	"plumbline/model/modeltest"
	"plumbline/model/nightly"
	"plumbline/model/triage"
)

// crowded is a morning with more findings, and longer names, than any screen holds.
func crowded(findings int) *nightly.Morning {
	row := modeltest.Row(strings.Repeat("長", 80), 1, 100, 100, 100, 100, 130, 130, 130, 130)
	row.Model = "fix #12 \x1b[2J" + strings.Repeat("m", 90)
	builds := row.Series().Builds
	morning := &nightly.Morning{Build: builds[7]}
	for i := range findings {
		incident := triage.NewIncident("105", builds[4], []triage.Member{triage.MemberAt(row, 4, 100, 130)})
		incident.Owners = []string{"@example/" + strings.Repeat("o", 30)}
		incident.Suspects.Commits = slices.Repeat([]model.Commit{{SHA: "0123456789", Title: row.Model}}, 30)
		incident.Known = &known.Regression{Reason: row.Model, Link: "https://example.com/issues/7"}
		state := nightly.States[i%len(nightly.States)]
		morning.Findings = append(morning.Findings, &nightly.Finding{Incident: incident, State: state})
	}
	return morning
}

func TestTheDigestFitsOneScreen(t *testing.T) {
	for _, findings := range []int{1, 2, 6, 40} {
		text := Text(crowded(findings))
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		tooWide := slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > width })
		if len(lines) > height || tooWide || strings.Contains(text, "\x1b") {
			t.Errorf("%d findings:\n%s", findings, text)
		}
	}
}

func TestALinkIsNeverCut(t *testing.T) {
	morning := crowded(6)
	for _, text := range []string{Text(morning), Markdown(morning, model.Links{})} {
		if !strings.Contains(text, "https://example.com/issues/7") {
			t.Errorf("no link in:\n%s", text)
		}
	}
}
