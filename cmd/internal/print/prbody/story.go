package prbody

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

const (
	notablePct  = 10 // from this size an open incident is told in full, though its rows meet their baselines
	mostNotable = 3  // of those
	mostCommits = 3  // outside an incident's fold
	monthDays   = 31 // how far back an incident that has recovered is still named
)

// toldIncident is an incident that is told in full.
type toldIncident struct {
	*incident.Incident
	rows     []review.ModelRow // all that the review has for its series
	explains []review.ModelRow // those that are loosened or kept because of it, and of no more urgent one
}

// sortIncidents settles how much the body says of each.
func (b *body) sortIncidents() {
	b.explained = map[model.RowID]bool{}
	notable := 0
	for _, i := range b.Judge().Regressions() {
		told := toldIncident{Incident: i, rows: b.Paired(b.RowsOf(i))}
		told.explains = model.Where(b.Paired(b.ExplainedBy(i)), func(r review.ModelRow) bool {
			return needsWeeks(r) && !b.explained[r.ID]
		})
		for _, r := range told.explains {
			b.explained[r.ID] = true
		}
		isLarge := !i.Size().Known || math.Abs(i.Size().Value) >= notablePct
		switch {
		case len(told.explains) > 0 || i.State.IsLive() && len(i.Known) > 0 || b.AcceptsHere(i):
			b.inFull = append(b.inFull, told)
		case i.State.IsLive() && isLarge && notable < mostNotable:
			b.inFull = append(b.inFull, told)
			notable++
		case i.State.IsLive():
			b.minor = append(b.minor, i)
		}
		if i.State == incident.Recovered && !i.Largest().Move.Lone && i.Build.Day() > b.Window.To-monthDays {
			b.recovered = append(b.recovered, i)
		}
	}
}

// incidentsHeadline names the incidents that are not over, that this review accepts, and that have recovered.
func (b *body) incidentsHeadline() string {
	name := func(i toldIncident) string {
		build := cmp.Or(words.After("build ", i.Build.ID), explain.Onset(i.Incident))
		models := explain.ShortModels(i.Models(), 2)
		return md.Cell(fmt.Sprintf("%s at %s (%s, %s)", models, build, i.Size().Percent(), i.State))
	}
	var open, accepted []string
	for _, i := range b.inFull {
		if i.State.IsLive() {
			open = append(open, name(i))
		} else if i.State == incident.Accepted {
			accepted = append(accepted, name(i))
		}
	}
	recovered := words.Each(b.recovered, func(i *incident.Incident) string { return md.Cell(explain.Incident(i)) })
	text := "No incident is open."
	if count := len(open) + len(b.minor); count > 0 {
		isKnown := slices.ContainsFunc(b.inFull, func(i toldIncident) bool { return i.State == incident.Tracked })
		named := words.Join("; ", words.Some(open, 5, "; "), words.Nonzero(len(b.minor), "minor"))
		text = fmt.Sprintf("**%s open%s**: %s.", words.Count(count, "incident"), words.If(isKnown, " or known"), named)
	}
	return words.Join(" ", text,
		words.If(len(accepted) > 0, fmt.Sprintf("**%d accepted**: %s.", len(accepted), words.Some(accepted, 5, "; "))),
		words.Nonzero(len(recovered), "recovered: "+words.Some(recovered, 3, "; ")+"."))
}

func (b *body) incidents() []md.Block {
	var blocks []md.Block
	for _, i := range b.inFull {
		title := "### " + md.Cell(fmt.Sprintf("%s (%s): %s", i.ID, i.State, explain.Incident(i.Incident)))
		blocks = append(blocks, md.Under(title, b.facts(i)), b.fold(i))
	}
	minor := tableOf(b.minor, func(i *incident.Incident) table.Row {
		return table.Row{
			table.Text("Incident", i.ID),
			table.Text("State", string(i.State)),
			table.Number("Size", i.Size().Percent()),
			table.Markup("First bad run", linkedBuild(i.Build, b.Links)),
			table.Text("Models", explain.ShortModels(i.Models(), 3)),
			table.Count("Series", len(i.Members)),
			table.Markup("Owner", names(i.Owners)),
		}
	})
	return titled("## Incidents", append(blocks, md.Folded(words.Count(len(b.minor), "minor incident"), minor))...)
}

func (b *body) facts(i toldIncident) md.Block {
	facts := []string{
		"**Largest:** " + largestMove(i.Incident),
		fmt.Sprintf("**When:** %s at %s; last good: %s",
			i.Kind(), linkedBuild(i.Build, b.Links), linkedBuild(i.Previous, b.Links)),
	}
	for _, known := range i.Known {
		facts = append(facts, "**Known:** "+words.Join(" · ", md.Cell(known.Reason), reason("", known.Link)))
	}
	owners := i.TrackedFor()
	if len(owners) == 0 {
		owners = i.Owners
	}
	block := md.List(append(facts,
		words.After("**Still open:** ", explain.PartlyTracked(i.Incident)),
		words.After("**Owner:** ", names(model.SortedSet(owners))),
		words.After("**Baselines:** ", b.outcome(i)),
		words.After("**Setting changed:** ", md.Cell(words.Some(i.Drift(), 3, "; "))),
		words.After("**Commits:** ", explain.CommitCount(i.Commits)))...)
	for _, commit := range i.Commits.List[:min(mostCommits, len(i.Commits.List))] {
		block.Lines = append(block.Lines, "  - "+commitLine(commit, b.Links))
	}
	return block
}

// outcome says what the PR does to the baselines of the series that got worse, and why.
func (b *body) outcome(i toldIncident) string {
	text := fatesOf(i.rows).
		spell(review.Loosened, review.Removed, review.Kept, review.Tightened, review.Added, review.Undecided)
	for _, name := range i.Models() {
		text += words.If(b.Model(name).SignoffState() == review.Skipped, " ("+md.Cell(name)+" was skipped)")
	}
	return words.Join(": ", text, words.Some(i.reasons(), 3, "; "))
}

// reasons lists why the rows were kept or set, each once, unless a known regression says the same.
func (i toldIncident) reasons() []string {
	return words.Distinct(words.Each(i.rows, func(r review.ModelRow) string {
		note := r.Note()
		isRepeat := slices.ContainsFunc(i.Known, func(known *incident.Known) bool {
			return (note.Reason == "" || note.Reason == known.Reason) && (note.Link == "" || note.Link == known.Link)
		})
		return words.If(!isRepeat, reason(note.Reason, note.Link))
	}))
}

// fold holds the incident's other commits, its rows, its other series and its rows' weeks.
func (b *body) fold(i toldIncident) md.Block {
	isListed := map[model.RowID]bool{}
	for _, r := range i.explains {
		isListed[r.ID] = true
	}
	unlisted := model.Without(i.Members, func(m incident.Member) bool { return isListed[m.Row.ID] })
	others := membersTable(i.Incident, unlisted)
	commits := model.CommitRange{List: i.Commits.List[min(mostCommits, len(i.Commits.List)):]}
	blocks := []md.Block{md.Under("**Other commits**", commitList(commits, b.Links))}
	summary := words.Count(len(i.Members), "row")
	if len(i.explains) == 0 {
		return md.Folded(summary, md.Together(append(blocks, others)...))
	}
	blocks = append(blocks,
		regressionTable(i.explains, len(i.reasons()) > 1),
		md.Under("**Also moved at this build**", others),
		md.Paragraph(weeklyLegend))
	return md.Folded(summary+", week by week", md.Together(append(blocks, weekByWeek(i.explains)...)...))
}

// knownRegressions gives a line to each known regression that some row is in, whether its model was skipped or not,
// unless an incident tells of it.
func (b *body) knownRegressions() md.Block {
	key := func(known *incident.Known) [3]string { return [3]string{known.ID, known.Link, known.Reason} }
	told := map[[3]string]bool{}
	for _, i := range b.inFull {
		for _, known := range i.Known {
			told[key(known)] = true
		}
	}
	var lines []string
	for _, r := range b.rows {
		if known := b.Known.For(r.Row); known != nil && !told[key(known)] {
			told[key(known)] = true
			lines = append(lines, md.Text(explain.KnownSubject(known))+": "+knownWords(known))
		}
	}
	return md.Under("## Known regressions", md.List(lines...))
}
