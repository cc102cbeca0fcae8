package prbody

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/triage"
	"plumbline/model/words"
)

var memberColumns = table.Columns[triage.Member]{
	table.Text("Config", func(m triage.Member) string { return md.Text(m.Row.Label()) }),
	table.Text("Metric", func(m triage.Member) string { return md.Text(m.Row.Metric) }),
	table.Number("Before", func(m triage.Member) string { return m.Row.Show(m.Move.Before) }),
	table.Number("After", func(m triage.Member) string { return m.Row.Show(m.Move.After) }),
	table.Number("Change", func(m triage.Member) string {
		change := m.Move.ChangePct()
		if m.Move.Worse {
			return words.Join(" ", change.Percent(), "worse")
		}
		return words.Join(" ", change.Percent(), explain.Compare(m.Row, change).Word)
	}),
	table.Number("Latest", func(m triage.Member) string { return m.Row.Show(m.Latest.Value) }),
	table.Number("Baseline", func(m triage.Member) string { return m.Row.Baseline.Or(absent) }),
}

// largestMove spells the move that is the incident's size, with its series.
func largestMove(incident *triage.Incident) string {
	largest := incident.Largest()
	at := slices.IndexFunc(incident.Members, func(m triage.Member) bool { return m.Move.ChangePct() == largest })
	member := incident.Members[at]
	name := member.Row.Title()
	if len(incident.MainModels()) > 1 {
		name += " in " + explain.ShortModel(member.Row.Model)
	}
	before, after := model.Some(member.Move.Before).Short(), model.Some(member.Move.After).Short()
	return words.Join(", ", md.Cell(name), "from "+before+" to "+after, largest.Percent())
}

// membersTable lists some of an incident's series, with their models if it has several.
func membersTable(incident *triage.Incident, members []triage.Member) md.Block {
	var columns table.Columns[triage.Member]
	if len(incident.Models()) > 1 {
		name := func(m triage.Member) string { return md.Text(explain.ShortModel(m.Row.Model)) }
		columns = append(columns, table.Text("Model", name))
	}
	columns = append(columns, memberColumns...)
	columns = append(columns, sparklineColumn(members, func(m triage.Member) *model.Row { return m.Row }))
	return md.Table(columns, members)
}

// linkedBuild spells a build by its id, date and commit, with links where there are any.
func linkedBuild(build *model.Build, links model.Links) string {
	var id, commit string
	if build.ID != "" {
		id = "build " + md.Link(md.Text(build.ID), links.BuildURL(build))
	}
	if build.Commit != "" {
		commit = "commit " + md.Link(md.Text(model.ShortCommit(build.Commit)), links.CommitURL(build))
	}
	return words.Join(", ", id, build.Date.String(), commit)
}

// BugReport describes an incident for the project's issue tracker. The command is the `plumbline triage` that found it.
func BugReport(incident *triage.Incident, links model.Links, command string) string {
	return bugReport(incident, links, command+" --incident "+words.ShellQuote(incident.ID))
}

// FindingReport is the bug report of a morning's finding. The command is the `plumbline nightly` that found it.
func FindingReport(finding *triage.Incident, links model.Links, command string) string {
	return bugReport(finding, links, command+" --finding "+words.ShellQuote(finding.ID)+" --format markdown")
}

func bugReport(incident *triage.Incident, links model.Links, reproduce string) string {
	kind := "change"
	if len(incident.Worsened()) > 0 {
		kind = "regression"
	}
	facts := []string{
		"- Kind: " + incident.Kind(),
		"- Last run before: " + linkedBuild(incident.Previous, links),
		"- First run after: " + linkedBuild(incident.Build, links),
		"- Series: " + incident.Breadth(),
		"- Largest: " + largestMove(incident),
	}
	if hardware := incident.Hardware(); len(hardware) > 0 {
		facts = append(facts, "- Hardware: "+md.Text(strings.Join(hardware, ", ")))
	}
	if len(incident.Owners) > 0 {
		var mentions []string
		for _, owner := range incident.Owners {
			mentions = append(mentions, md.Mention(owner))
		}
		facts = append(facts, "- Owner: "+words.Some(mentions, 20, " "))
	}
	if incident.Known != nil {
		facts = append(facts, "- Known: "+knownWords(incident.Known))
	}
	if from, to := incident.Previous.Commit, incident.Build.Commit; from != "" && to != "" {
		facts = append(facts, "- Commits to bisect: "+md.Text(from+".."+to))
	}
	for _, changed := range incident.Drift() {
		facts = append(facts, "- Setting changed at the same build: "+md.Text(changed))
	}
	models := md.Text(words.Some(incident.MainModels(), 3, ", "))
	title := fmt.Sprintf("# Performance %s in %s at %s", kind, models, md.Text(incident.Build.String()))
	suspects := words.Join(": ", "## Suspects", explain.SuspectCount(incident.Suspects))
	blocks := []md.Block{
		md.Under(title, md.Block{Lines: facts}),
		md.Under(suspects, suspectList(incident.Suspects, links)),
		md.Under("## Series that moved", membersTable(incident, incident.Members)),
		md.Under("## Reproduce", md.Paragraph(md.Code(reproduce))),
	}
	return strings.Join(md.Pages(blocks, 0), "\n")
}

func suspectLine(commit model.Commit, links model.Links) string {
	sha := md.Link(model.ShortCommit(md.Text(commit.SHA)), links.CommitURL(&model.Build{Commit: commit.SHA}))
	line := fmt.Sprintf("- %s %s (%s)", sha, md.Text(commit.Title), md.Text(commit.Author))
	if len(commit.Touches) > 0 {
		line += ": **touches " + md.Text(strings.Join(commit.Touches, ", ")) + "**"
	}
	return line
}

// suspectList gives a line to each commit, and then says what the list lacks.
func suspectList(suspects model.Suspects, links model.Links) md.Block {
	var block md.Block
	for _, commit := range suspects.Commits {
		block.Lines = append(block.Lines, suspectLine(commit, links))
	}
	if suspects.Note != "" {
		block.Lines = append(block.Lines, "- "+md.Text(suspects.Note))
	}
	return block
}
