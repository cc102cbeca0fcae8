package prbody

import (
	"fmt"
	"math"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/known"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
)

const (
	// notablePct is the size from which an open incident is told in full, though its rows meet their baselines.
	notablePct = 10
	// mostNotable is how many of those are.
	mostNotable = 3
	// mostSuspects is how many commits an incident shows outside its fold.
	mostSuspects = 3
)

// toldIncident is an incident with the rows that it explains.
type toldIncident struct {
	*triage.Incident
	rows  []modelRow // loosened, or regressions whose baseline stays
	known []*known.Regression
}

// incidents sorts a review's incidents by how much the body says of them.
type incidents struct {
	inFull []*toldIncident
	brief  []*triage.Incident // open, but small and harmless to the baselines
	// explained holds the rows that are under an incident, and so in no other section.
	explained map[model.RowID]bool
}

func incidentsOf(current *review.Review) incidents {
	all := incidents{explained: map[model.RowID]bool{}}
	notable := 0
	for _, incident := range current.Findings().Incidents {
		told := all.claimRows(current, incident)
		largest := incident.Largest()
		large := !largest.Known || math.Abs(largest.Value) >= notablePct
		switch {
		case len(told.rows) > 0 || len(told.known) > 0:
			all.inFull = append(all.inFull, told)
		case incident.IsOpen() && large && notable < mostNotable:
			all.inFull = append(all.inFull, told)
			notable++
		case incident.IsOpen():
			all.brief = append(all.brief, incident)
		}
	}
	return all
}

// claimRows gives an incident those of its rows that no graver one explains.
func (all incidents) claimRows(current *review.Review, incident *triage.Incident) *toldIncident {
	told := &toldIncident{Incident: incident}
	for _, member := range incident.Members {
		if !member.Move.Worse {
			continue
		}
		day := member.Move.Build.Date
		regression := current.Known.ForMove(member.Row, day)
		if regression != nil && !member.Move.Over && !holdsKnown(told.known, regression) {
			told.known = append(told.known, regression)
		}
		m := current.Model(member.Row.Model)
		row := modelRow{Row: m.Row(member.Row.ID), in: m}
		inTheMean := day <= row.Window.To && (!member.Move.Over || day >= row.Window.From)
		if inTheMean && member.Cause != triage.NeverMet && row.needsWeeks() && !all.explained[row.ID] {
			all.explained[row.ID] = true
			told.rows = append(told.rows, row)
		}
	}
	return told
}

func holdsKnown(list []*known.Regression, regression *known.Regression) bool {
	return slices.ContainsFunc(list, func(other *known.Regression) bool {
		return other.ID == regression.ID && other.Link == regression.Link && other.Reason == regression.Reason
	})
}

// headline names the open incidents in one line.
func (all incidents) headline() string {
	var open []string
	for _, incident := range all.inFull {
		if !incident.IsOpen() {
			continue
		}
		models := explain.ShortModels(incident.MainModels(), 2)
		open = append(open, md.Cell(fmt.Sprintf("%s at %s (%s, %s)",
			models, buildName(incident.Build), incident.Largest().Percent(), incident.state())))
	}
	count := len(open) + len(all.brief)
	if count == 0 {
		return "No incident is open."
	}
	named := words.Join("; ", words.Some(open, 5, "; "), words.Nonzero(len(all.brief), "minor"))
	return fmt.Sprintf("**%s open**: %s.", words.Count(count, "incident"), named)
}

// state says how far somebody has seen to an open incident.
func (i *toldIncident) state() string {
	loosened := slices.DeleteFunc(slices.Clone(i.rows), func(row modelRow) bool { return !row.loosens() })
	switch {
	case i.Known != nil:
		return "known"
	case len(loosened) == len(i.Worsened()):
		return "baselines relaxed"
	case len(i.known) > 0:
		return "partly known"
	}
	return "not tracked"
}

func buildName(build *model.Build) string {
	if build.ID == "" {
		return build.Date.Short()
	}
	return "build " + build.ID
}

func (all incidents) blocks(current *review.Review) []md.Block {
	var blocks []md.Block
	for _, incident := range all.inFull {
		title := "### " + md.Cell(explain.Incident(incident.Incident))
		if !incident.IsOpen() {
			title += " (recovered)"
		}
		blocks = append(blocks, md.Under(title, incident.facts(current)), incident.fold(current.Links))
	}
	summary := words.Count(len(all.brief), "minor incident")
	blocks = append(blocks, md.Folded(summary, md.Table(briefColumns(current.Links), all.brief)))
	return titled("## Incidents", blocks)
}

func briefColumns(links model.Links) table.Columns[*triage.Incident] {
	return table.Columns[*triage.Incident]{
		table.Text("First bad run", func(i *triage.Incident) string { return linkedBuild(i.Build, links) }),
		table.Text("Models", func(i *triage.Incident) string {
			return md.Cell(explain.ShortModels(i.MainModels(), 3))
		}),
		table.Text("Kind", (*triage.Incident).Kind),
		table.Text("Series", (*triage.Incident).Breadth),
		table.Number("Largest", func(i *triage.Incident) string { return i.Largest().Percent() }),
		table.Text("Owner", func(i *triage.Incident) string { return names(i.Owners) }),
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
	for _, regression := range i.known {
		add("Known", words.Join(" · ", md.Cell(regression.Reason), reason(review.Note{Link: regression.Link})))
		owners = append(owners, strings.Fields(regression.Owner)...)
	}
	if len(owners) == 0 {
		owners = current.OwnersOf(i.MainModels())
	}
	slices.Sort(owners)
	add("Owner", names(slices.Compact(owners)))
	add("Baselines", i.outcome(current))
	add("Setting changed", md.Cell(words.Some(i.Drift(), 3, "; ")))
	add("Suspects", explain.SuspectCount(i.Suspects))
	for _, commit := range i.Suspects.Commits[:min(mostSuspects, len(i.Suspects.Commits))] {
		block.Lines = append(block.Lines, "  "+suspectLine(commit, current.Links))
	}
	return block
}

// outcome says what the PR does to the baselines of the series that got worse, and why.
func (i *toldIncident) outcome(current *review.Review) string {
	var loosened, tightened, added, kept, undecided int
	for _, worse := range i.Worsened() {
		m := current.Model(worse.Model)
		switch row := (modelRow{Row: m.Row(worse.ID), in: m}); {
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
	for _, name := range i.MainModels() {
		if current.Model(name).SignoffState() == review.Skipped {
			text += " (" + md.Cell(name) + " was skipped)"
		}
	}
	return words.Join(": ", text, words.Some(i.reasons(), 3, "; "))
}

// reasons lists why the rows were kept or loosened, each once, unless a known regression says the same.
func (i *toldIncident) reasons() []string {
	var reasons []string
	for _, row := range i.rows {
		note := row.note()
		repeats := func(r *known.Regression) bool {
			return (note.Reason == "" || note.Reason == r.Reason) && (note.Link == "" || note.Link == r.Link)
		}
		if why := reason(note); why != "" && !slices.ContainsFunc(i.known, repeats) && !slices.Contains(reasons, why) {
			reasons = append(reasons, why)
		}
	}
	return reasons
}

// fold holds the incident's rows, their weeks, its other series and its other suspects.
func (i *toldIncident) fold(links model.Links) md.Block {
	own := map[model.RowID]bool{}
	for _, row := range i.rows {
		own[row.ID] = true
	}
	others := slices.DeleteFunc(slices.Clone(i.Members), func(m triage.Member) bool { return own[m.Row.ID] })
	suspects := i.Suspects
	suspects.Commits = suspects.Commits[min(mostSuspects, len(suspects.Commits)):]
	suspects.Note = ""
	blocks := []md.Block{
		md.Under("**Other suspects**", suspectList(suspects, links)),
		regressionTable(i.rows, len(i.reasons()) > 1),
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
