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

// BugReport describes an incident for the project's issue tracker, with the command that gives this report again.
func BugReport(i *incident.Incident, links model.Links, reproduce string) string {
	blocks := bugReport(i, links, reproduce)
	blocks[0] = md.Under("# "+bugTitle(i, md.Text), blocks[0])
	return strings.Join(md.Pages(blocks, 0), "\n")
}

// seeTheRest ends an issue or a comment that would be too long.
const seeTheRest = "_The rest does not fit here._"

// Issue is a bug report that fits in one issue. Its title is plain text, as GitHub takes it.
func Issue(i *incident.Incident, links model.Links, reproduce string) (title, body string) {
	return bugTitle(i, words.Clean), md.FirstPage(bugReport(i, links, reproduce), seeTheRest)
}

// Worsening is the comment on an incident that has grown since its issue gave a size, in percent.
func Worsening(i *incident.Incident, told float64, newest *model.Build, links model.Links) string {
	lead := fmt.Sprintf("**It has got worse**, from %.0f%%. As of %s: %s.",
		told, linkedBuild(newest, links), md.Cell(explain.Incident(i)))
	return md.FirstPage([]md.Block{md.Under(lead, membersTable(i, i.Members))}, seeTheRest)
}

// Recovery is the comment on an incident that is over.
func Recovery(i *incident.Incident, links model.Links) string {
	lead := "**Recovered.** " + md.Cell(explain.Incident(i)) + "."
	if fix := i.Recovery(); fix != nil {
		lead += " The first good run was " + linkedBuild(fix.Build, links) + "."
	}
	return md.FirstPage([]md.Block{md.Paragraph(lead), commitSection("Back after", i.Fix, links)}, seeTheRest)
}

// bugTitle takes the function that makes a name safe where the title goes.
func bugTitle(i *incident.Incident, safe func(string) string) string {
	kind := words.IfElse(i.State.IsRegression(), "regression", "change")
	models := words.Some(i.Models(), 3, ", ")
	return fmt.Sprintf("Performance %s in %s at %s", kind, safe(models), safe(i.Build.String()))
}

// bugReport has the lists last, since they may be cut.
func bugReport(i *incident.Incident, links model.Links, reproduce string) []md.Block {
	from, to := i.Previous.Commit, i.Build.Commit
	facts := []string{
		"State: " + words.Join("; ", string(i.State), explain.PartlyTracked(i)),
		"Last run before: " + linkedBuild(i.Previous, links),
		"First run after: " + linkedBuild(i.Build, links),
		"Series: " + md.Cell(explain.Incident(i)),
		"Largest: " + largestMove(i),
		words.After("Hardware: ", md.Text(strings.Join(i.Hardware(), ", "))),
		words.After("Owner: ", mentions(i.Owners)),
		words.If(from != "" && to != "", "Commits to bisect: "+md.Text(from+".."+to)),
	}
	for _, known := range i.Known {
		facts = append(facts, "Known: "+knownWords(known))
	}
	for _, drift := range i.Drift() {
		facts = append(facts, "Setting changed at the same build: "+md.Text(drift))
	}
	return []md.Block{
		md.List(facts...),
		md.Under("## Reproduce", md.Paragraph(md.Code(reproduce))),
		commitSection("Commits", i.Commits, links),
		commitSection("Back after", i.Fix, links),
		md.Under("## Series that moved", membersTable(i, i.Members)),
	}
}

// knownWords gives a known regression's reason, link and owner, and notifies nobody.
func knownWords(known *incident.Known) string {
	return reason(known.Reason, known.Link) + words.If(known.Owner != "", " ("+names(strings.Fields(known.Owner))+")")
}

// largestMove spells the move that is the incident's size, with its series.
func largestMove(i *incident.Incident) string {
	row, move := i.Largest().Row, i.Largest().Move
	name := row.Title() + words.If(len(i.Models()) > 1, " in "+explain.ShortModel(row.Model))
	short := func(value float64) string { return row.Short(model.Some(value)) }
	return words.Join(", ", md.Cell(name), "from "+short(move.Before)+" to "+short(move.Now), i.Size().Percent(),
		words.If(move.Over, "after a "+move.Extreme()+" at "+short(move.After)))
}

// membersTable lists some of an incident's series, with their models if it has several.
func membersTable(i *incident.Incident, members []incident.Member) md.Block {
	severalModels := len(i.Models()) > 1
	history := sparklines(members, func(m incident.Member) *model.Row { return m.Row })
	return tableOf(members, func(m incident.Member) table.Row {
		change := m.Move.ChangePct()
		return table.Row{
			table.Text("Model", words.If(severalModels, explain.ShortModel(m.Row.Model))),
			table.Text("Config", m.Row.Label()),
			table.Text("Metric", m.Row.Metric),
			table.Number("Before", m.Row.Show(m.Move.Before)),
			table.Number("Now", m.Row.Show(m.Move.Now)),
			table.Number("Change", words.Join(" ", change.Percent(), explain.Compare(m.Row, change).Word)),
			table.Number("Baseline", m.Row.Baseline.Or(absent)),
			history(m.Row),
		}
	})
}

// linkedBuild spells a build by its id, date and commit, with links where there are any.
func linkedBuild(build *model.Build, links model.Links) string {
	id := md.Link(md.Text(build.ID), links.BuildURL(build))
	commit := md.Link(md.Text(model.ShortCommit(build.Commit)), links.CommitURL(build))
	return words.Join(", ", words.If(build.ID != "", "build "+id), build.Date.String(), words.After("commit ", commit))
}

func commitSection(heading string, commits model.CommitRange, links model.Links) md.Block {
	return md.Under(words.Join(": ", "## "+heading, explain.CommitCount(commits)), commitList(commits, links))
}

// commitList gives a line to each commit, and then says what the list lacks.
func commitList(commits model.CommitRange, links model.Links) md.Block {
	lines := words.Each(commits.List, func(commit model.Commit) string { return commitLine(commit, links) })
	return md.List(append(lines, md.Text(commits.Note))...)
}

func commitLine(commit model.Commit, links model.Links) string {
	sha := md.Link(model.ShortCommit(md.Text(commit.SHA)), links.CommitURL(&model.Build{Commit: commit.SHA}))
	clue := md.Text(explain.CommitClue(commit))
	if clue != "" && !commit.OnlyDocs {
		clue = "**" + clue + "**"
	}
	return words.Join(": ", fmt.Sprintf("%s %s (%s)", sha, md.Text(commit.Title), md.Text(commit.Author)), clue)
}
