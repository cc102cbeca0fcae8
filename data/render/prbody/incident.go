package prbody

import (
	"fmt"
	"strconv"
	"strings"

	md "plumbline/data/render/markdown"
	"plumbline/model"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// BugReport describes an incident for the project's issue tracker. The command is the `plumbline triage` that found it.
func BugReport(incident *triage.Incident, links model.Links, command string) string {
	build := func(b *model.Build) string {
		return words.Join(", ", words.If(b.ID != "", "build "+md.Link(md.Text(b.ID), links.BuildURL(b))), b.Date.String(),
			words.If(b.Commit != "", "commit "+md.Link(md.Text(b.Commit), links.CommitURL(b))))
	}
	kind := "change"
	if len(incident.Worsened()) > 0 {
		kind = "regression"
	}
	facts := []string{
		"- Kind: " + incident.Kind(),
		"- Last run before: " + build(incident.Previous),
		"- First run after: " + build(incident.Build),
		fmt.Sprintf("- Series: %s; the largest by %s", incident.Breadth(), incident.Largest().Percent()),
	}
	if from, to := incident.Previous.Commit, incident.Build.Commit; from != "" && to != "" {
		facts = append(facts, "- Commits to bisect: "+md.Text(from+".."+to))
	}
	for _, changed := range incident.Drift() {
		facts = append(facts, "- Setting changed at the same build: "+md.Text(changed))
	}
	table := md.Block{Open: md.Header("Model", "Config", "Metric", "Before>", "After>", "Change>", "", "Latest>", "Baseline>", "Nights failing>")}
	for _, member := range incident.Members {
		row := member.Row
		table.Lines = append(table.Lines, md.Row(md.Text(row.Model), md.Text(row.Label()), md.Text(row.Metric), row.Show(member.Move.Before), row.Show(member.Move.After),
			member.Move.ChangePct().Percent(), words.If(member.Move.Worse, "worse"), row.Show(member.Latest.Value), row.Baseline.Or(absent), strconv.Itoa(member.NightsFailing)))
	}
	title := fmt.Sprintf("# Performance %s in %s at %s", kind, md.Text(words.Some(incident.Models(), 3, ", ")), md.Text(incident.Build.String()))
	blocks := []md.Block{md.Under(title, md.Block{Lines: facts}), md.Under("## Series that moved", table),
		md.Under("## Reproduce", md.Paragraph(md.Code(command+" --incident "+words.ShellQuote(incident.ID))))}
	return strings.Join(md.Pages(blocks, 0), "\n")
}
