package prbody

import (
	"fmt"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

var memberColumns = table.Columns[incident.Member]{
	table.Text("Config", func(m incident.Member) string { return md.Text(m.Row.Label()) }),
	table.Text("Metric", func(m incident.Member) string { return md.Text(m.Row.Metric) }),
	table.Number("Before", func(m incident.Member) string { return m.Row.Show(m.Move.Before) }),
	table.Number("Now", func(m incident.Member) string { return m.Row.Show(m.Move.Now) }),
	table.Number("Change", func(m incident.Member) string {
		change := m.Move.ChangePct()
		return words.Join(" ", change.Percent(), explain.Compare(m.Row, change).Word)
	}),
	table.Number("Baseline", func(m incident.Member) string { return m.Row.Baseline.Or(absent) }),
}

// largestMove spells the move that is the incident's size, with its series.
func largestMove(i *incident.Incident) string {
	member := i.Largest()
	name := member.Row.Title()
	if len(i.Models()) > 1 {
		name += " in " + explain.ShortModel(member.Row.Model)
	}
	short := func(value float64) string { return member.Row.Short(model.Some(value)) }
	before, now := short(member.Move.Before), short(member.Move.Now)
	text := words.Join(", ", md.Cell(name), "from "+before+" to "+now, i.Size().Percent())
	if member.Move.Over {
		text += ", after a " + member.Move.Extreme() + " at " + short(member.Move.After)
	}
	return text
}

// membersTable lists some of an incident's series, with their models if it has several.
func membersTable(i *incident.Incident, members []incident.Member) md.Block {
	var columns table.Columns[incident.Member]
	if len(i.Models()) > 1 {
		name := func(m incident.Member) string { return md.Text(explain.ShortModel(m.Row.Model)) }
		columns = append(columns, table.Text("Model", name))
	}
	columns = append(columns, memberColumns...)
	columns = append(columns, sparklineColumn(members, func(m incident.Member) *model.Row { return m.Row }))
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

// BugReport describes an incident for the project's issue tracker, with the command that gives this report again.
func BugReport(i *incident.Incident, links model.Links, reproduce string) string {
	return strings.Join(md.Pages(append(bugReport(i, links), reproduction(reproduce)), 0), "\n")
}

func reproduction(command string) md.Block {
	return md.Under("## Reproduce", md.Paragraph(md.Code(command)))
}

// bugTitle takes the function that makes a name safe where the title goes.
func bugTitle(i *incident.Incident, safe func(string) string) string {
	kind := "change"
	if i.State.IsRegression() {
		kind = "regression"
	}
	models := safe(words.Some(i.Models(), 3, ", "))
	return fmt.Sprintf("Performance %s in %s at %s", kind, models, safe(i.Build.String()))
}

func fixCommits(i *incident.Incident, links model.Links) md.Block {
	return md.Under(words.Join(": ", "## Back after", explain.CommitCount(i.Fix)), commitList(i.Fix, links))
}

// bugReport opens with the title.
func bugReport(i *incident.Incident, links model.Links) []md.Block {
	facts := []string{
		"- State: " + words.Join("; ", string(i.State), explain.PartlyTracked(i)),
		"- Last run before: " + linkedBuild(i.Previous, links),
		"- First run after: " + linkedBuild(i.Build, links),
		"- Series: " + md.Cell(explain.Incident(i)),
		"- Largest: " + largestMove(i),
	}
	if hardware := i.Hardware(); len(hardware) > 0 {
		facts = append(facts, "- Hardware: "+md.Text(strings.Join(hardware, ", ")))
	}
	if len(i.Owners) > 0 {
		var mentions []string
		for _, owner := range i.Owners {
			mentions = append(mentions, md.Mention(owner))
		}
		facts = append(facts, "- Owner: "+words.Some(mentions, 20, " "))
	}
	for _, known := range i.Known {
		facts = append(facts, "- Known: "+knownWords(known))
	}
	if from, to := i.Previous.Commit, i.Build.Commit; from != "" && to != "" {
		facts = append(facts, "- Commits to bisect: "+md.Text(from+".."+to))
	}
	for _, changed := range i.Drift() {
		facts = append(facts, "- Setting changed at the same build: "+md.Text(changed))
	}
	return []md.Block{
		md.Under("# "+bugTitle(i, md.Text), md.Block{Lines: facts}),
		md.Under(words.Join(": ", "## Commits", explain.CommitCount(i.Commits)), commitList(i.Commits, links)),
		fixCommits(i, links),
		md.Under("## Series that moved", membersTable(i, i.Members)),
	}
}

func commitLine(commit model.Commit, links model.Links) string {
	sha := md.Link(model.ShortCommit(md.Text(commit.SHA)), links.CommitURL(&model.Build{Commit: commit.SHA}))
	line := fmt.Sprintf("- %s %s (%s)", sha, md.Text(commit.Title), md.Text(commit.Author))
	switch clue := md.Text(explain.CommitClue(commit)); {
	case commit.OnlyDocs:
		line += ": " + clue
	case clue != "":
		line += ": **" + clue + "**"
	}
	return line
}

// commitList gives a line to each commit, and then says what the list lacks.
func commitList(commits model.CommitRange, links model.Links) md.Block {
	var block md.Block
	for _, commit := range commits.List {
		block.Lines = append(block.Lines, commitLine(commit, links))
	}
	if commits.Note != "" {
		block.Lines = append(block.Lines, "- "+md.Text(commits.Note))
	}
	return block
}
