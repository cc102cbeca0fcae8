package prbody

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

const (
	// notablePct is the size from which an open incident is told in full, though its rows meet their baselines.
	notablePct = 10
	// mostNotable is how many of those are.
	mostNotable = 3
	// mostCommits is how many commits an incident shows outside its fold.
	mostCommits = 3
	// monthDays is how far back an incident that has recovered is still named.
	monthDays = 31
)

// toldIncident is an incident with the rows that it explains.
type toldIncident struct {
	*incident.Incident
	rows []modelRow // loosened, or regressions whose baseline is kept
}

// incidents sorts a review's incidents by how much the body says of them.
type incidents struct {
	inFull []*toldIncident
	brief  []*incident.Incident // open, but small and harmless to the baselines
	// recovered holds those that began in the month up to the window's end, lasted for some builds, and are over.
	recovered []*incident.Incident
	// explained holds the rows that are under an incident, and so in no other section.
	explained map[model.RowID]bool
}

func incidentsOf(current *review.Review) incidents {
	all := incidents{explained: map[model.RowID]bool{}}
	notable := 0
	for _, i := range current.Judge().Incidents {
		if !i.State.IsRegression() {
			continue
		}
		told := all.claimRows(current, i)
		isLarge := !i.Size().Known || math.Abs(i.Size().Value) >= notablePct
		switch {
		case len(told.rows) > 0 || i.State.IsLive() && len(i.Known) > 0 || isAcceptedHere(current, i):
			all.inFull = append(all.inFull, told)
		case i.State.IsLive() && isLarge && notable < mostNotable:
			all.inFull = append(all.inFull, told)
			notable++
		case i.State.IsLive():
			all.brief = append(all.brief, i)
		}
		if i.State == incident.Recovered && !i.Largest().Move.Lone && i.Build.Day() > current.Window.To-monthDays {
			all.recovered = append(all.recovered, i)
		}
	}
	return all
}

// isAcceptedHere reports whether it is this review that accepts an incident, and no earlier one.
func isAcceptedHere(current *review.Review, i *incident.Incident) bool {
	return i.State == incident.Accepted && slices.ContainsFunc(current.RowsOf(i), func(row *model.Row) bool {
		m := current.Model(row.Model)
		return m.Edits(row) && m.Decision(row).Reason+m.Decision(row).Link != ""
	})
}

// claimRows gives an incident those of its rows that no more urgent one explains.
func (all incidents) claimRows(current *review.Review, i *incident.Incident) *toldIncident {
	told := &toldIncident{Incident: i}
	for _, member := range i.Members {
		m := current.Model(member.Row.Model)
		row := modelRow{Row: m.ListedRow(member.Row.ID), in: m}
		if row.Row == nil || all.explained[row.ID] {
			continue
		}
		day := member.Move.Build.Day()
		isInTheMean := day <= row.Window.To && (!member.Move.Over || day >= row.Window.From)
		if isInTheMean && member.Cause != incident.NeverMet && row.needsWeeks() {
			all.explained[row.ID] = true
			told.rows = append(told.rows, row)
		}
	}
	return told
}

// headline names, in one line, the incidents that are not over, that this review accepts, and that have recovered.
func (all incidents) headline() string {
	var open, accepted []string
	standing := "open"
	for _, i := range all.inFull {
		models := explain.ShortModels(i.Models(), 2)
		named := md.Cell(fmt.Sprintf("%s at %s (%s, %s)", models, buildName(i.Incident), i.Size().Percent(), i.State))
		if i.State.IsLive() {
			open = append(open, named)
		} else if i.State == incident.Accepted {
			accepted = append(accepted, named)
		}
		if i.State == incident.Tracked {
			standing = "open or known"
		}
	}
	text := "No incident is open."
	if count := len(open) + len(all.brief); count > 0 {
		named := words.Join("; ", words.Some(open, 5, "; "), words.Nonzero(len(all.brief), "minor"))
		text = fmt.Sprintf("**%s %s**: %s.", words.Count(count, "incident"), standing, named)
	}
	if len(accepted) > 0 {
		text += fmt.Sprintf(" **%d accepted**: %s.", len(accepted), words.Some(accepted, 5, "; "))
	}
	var recovered []string
	for _, i := range all.recovered {
		recovered = append(recovered, md.Cell(explain.Incident(i)))
	}
	if len(recovered) > 0 {
		text += fmt.Sprintf(" %d recovered: %s.", len(recovered), words.Some(recovered, 3, "; "))
	}
	return text
}

func buildName(i *incident.Incident) string {
	if i.Build.ID == "" {
		return explain.Onset(i)
	}
	return "build " + i.Build.ID
}

func (all incidents) blocks(current *review.Review) []md.Block {
	var blocks []md.Block
	for _, i := range all.inFull {
		title := "### " + md.Cell(fmt.Sprintf("%s (%s): %s", i.ID, i.State, explain.Incident(i.Incident)))
		blocks = append(blocks, md.Under(title, i.facts(current)), i.fold(current))
	}
	summary := words.Count(len(all.brief), "minor incident")
	blocks = append(blocks, md.Folded(summary, md.Table(briefColumns(current.Links), all.brief)))
	return titled("## Incidents", blocks)
}

func briefColumns(links model.Links) table.Columns[*incident.Incident] {
	return table.Columns[*incident.Incident]{
		table.Text("Incident", func(i *incident.Incident) string { return md.Cell(i.ID) }),
		table.Text("State", func(i *incident.Incident) string { return string(i.State) }),
		table.Number("Size", func(i *incident.Incident) string { return i.Size().Percent() }),
		table.Text("First bad run", func(i *incident.Incident) string { return linkedBuild(i.Build, links) }),
		table.Text("Models", func(i *incident.Incident) string { return md.Cell(explain.ShortModels(i.Models(), 3)) }),
		table.Number("Series", func(i *incident.Incident) string { return strconv.Itoa(len(i.Members)) }),
		table.Text("Owner", func(i *incident.Incident) string { return names(i.Owners) }),
	}
}

// names lists people, and notifies none of them.
func names(people []string) string {
	shown := make([]string, len(people))
	for i, person := range people {
		shown[i] = md.Name(person)
	}
	return words.Some(shown, 20, " ")
}

func (i *toldIncident) facts(current *review.Review) md.Block {
	var block md.Block
	add := func(label, text string) {
		if text != "" {
			block.Lines = append(block.Lines, "- **"+label+":** "+text)
		}
	}
	add("Largest", largestMove(i.Incident))
	add("When", fmt.Sprintf("%s at %s; last good: %s",
		i.Kind(), linkedBuild(i.Build, current.Links), linkedBuild(i.Previous, current.Links)))
	var owners []string
	for _, regression := range i.Known {
		add("Known", words.Join(" · ", md.Cell(regression.Reason), reason(review.Note{Link: regression.Link})))
		owners = append(owners, strings.Fields(regression.Owner)...)
	}
	add("Still open", explain.PartlyTracked(i.Incident))
	if len(owners) == 0 {
		owners = slices.Clone(i.Owners)
	}
	slices.Sort(owners)
	add("Owner", names(slices.Compact(owners)))
	add("Baselines", i.outcome(current))
	add("Setting changed", md.Cell(words.Some(i.Drift(), 3, "; ")))
	add("Commits", explain.CommitCount(i.Commits))
	for _, commit := range i.Commits.List[:min(mostCommits, len(i.Commits.List))] {
		block.Lines = append(block.Lines, "  "+commitLine(commit, current.Links))
	}
	return block
}

// outcome says what the PR does to the baselines of the series that got worse, and why.
func (i *toldIncident) outcome(current *review.Review) string {
	var loosened, tightened, added, kept, undecided int
	for _, worse := range current.RowsOf(i.Incident) {
		m := current.Model(worse.Model)
		switch row := (modelRow{Row: worse, in: m}); {
		case row.loosens():
			loosened++
		case row.final().Known && !row.Baseline.Known:
			added++
		case row.final() != row.Baseline:
			tightened++
		case m.Undecided(row.Row) && !row.skipped():
			undecided++
		default:
			kept++
		}
	}
	text := words.Join(", ",
		words.Nonzero(loosened, "loosened"),
		words.Nonzero(kept, "kept"),
		words.Nonzero(tightened, "tightened"),
		words.Nonzero(added, "added"),
		words.Nonzero(undecided, "undecided"))
	for _, name := range i.Models() {
		if current.Model(name).SignoffState() == review.Skipped {
			text += " (" + md.Cell(name) + " was skipped)"
		}
	}
	return words.Join(": ", text, words.Some(i.reasons(current), 3, "; "))
}

// reasons lists why the rows were kept or set, each once, unless a known regression says the same.
func (i *toldIncident) reasons(current *review.Review) []string {
	var reasons []string
	for _, row := range current.RowsOf(i.Incident) {
		note := modelRow{Row: row, in: current.Model(row.Model)}.note()
		repeats := func(r *incident.Known) bool {
			return (note.Reason == "" || note.Reason == r.Reason) && (note.Link == "" || note.Link == r.Link)
		}
		if why := reason(note); why != "" && !slices.ContainsFunc(i.Known, repeats) && !slices.Contains(reasons, why) {
			reasons = append(reasons, why)
		}
	}
	return reasons
}

// fold holds the incident's rows, their weeks, its other series and its other commits.
func (i *toldIncident) fold(current *review.Review) md.Block {
	own := map[model.RowID]bool{}
	for _, row := range i.rows {
		own[row.ID] = true
	}
	others := slices.DeleteFunc(slices.Clone(i.Members), func(m incident.Member) bool { return own[m.Row.ID] })
	commits := i.Commits
	commits.List = commits.List[min(mostCommits, len(commits.List)):]
	commits.Note = ""
	blocks := []md.Block{
		md.Under("**Other commits**", commitList(commits, current.Links)),
		regressionTable(i.rows, len(i.reasons(current)) > 1),
		membersTable(i.Incident, others),
	}
	summary := words.Count(len(i.Members), "row")
	if len(i.rows) > 0 {
		summary += ", week by week"
		blocks[2] = md.Under("**Also moved at this build**", blocks[2])
		blocks = append(blocks, md.Paragraph(weeklyLegend))
	}
	for _, row := range i.rows {
		blocks = append(blocks, md.Under("**"+md.Cell(weeklyTitle(row))+"**", weeklyTable(row)))
	}
	return md.Folded(summary, md.Together(blocks...))
}
