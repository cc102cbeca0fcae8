// Package digest tells incidents, and a morning in one screen, for a terminal, a chat message or a CI job's summary.
package digest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// The size of the screen.
const (
	width  = 100
	height = 24
)

// line is one line of the digest, before it is cut to the width and escaped.
type line struct {
	nested bool
	label  string // such as NEW; "" for none
	text   string
	// owners and link follow the text, and are never cut.
	owners []string
	link   string
	build  *model.Build // what the label leads to
	advice string       // in place of all else: our own words, which are markdown already
}

// detail is how many series and commits an incident shows.
type detail struct{ series, commits int }

// lines returns the verdict and then the news, in as much detail as fits.
func lines(today incident.Judgement) []line {
	var all []line
	for _, shown := range []detail{{5, 8}, {4, 4}, {3, 3}, {2, 1}, {1, 0}, {0, 0}} {
		if all = linesWith(today, shown); len(all) <= height {
			return all
		}
	}
	more := fmt.Sprintf("…and %d more lines; `plumbline watch` and --format json have it all.", len(all)-height+1)
	return append(all[:height-1], line{advice: more})
}

func linesWith(today incident.Judgement, shown detail) []line {
	all := []line{{text: explain.MorningVerdict(today)}, {text: explain.MorningCoverage(today.Morning)}}
	if unread := today.Morning.Unread; len(unread) > 0 {
		all = append(all, line{label: "SKIPPED", text: unread[0].String()})
	}
	fresh := today.In(incident.New, incident.Suspect)
	for _, i := range fresh {
		all = slices.Concat(all, inFull(i, shown), tracking(i))
	}
	all = append(all, commitNotes(fresh)...)
	all = append(all, missing(today.Morning.Missing, shown)...)
	for _, i := range today.In(incident.Open, incident.Tracked, incident.Recovered, incident.Improved) {
		all = append(all, inBrief(i, shown)...)
	}
	if untracked := today.In(incident.New, incident.Open); len(untracked) > 0 {
		command := md.Span("plumbline track " + words.ShellQuote(untracked[0].ID) + " --link URL")
		effect := " makes it known"
		if explain.PartlyTracked(untracked[0]) != "" {
			effect = " makes all its series known"
		}
		all = append(all, line{advice: command + effect + "; `plumbline watch` shows more."})
	} else if len(all) == 2 {
		all = append(all, line{text: "No regression is open."})
	}
	return all
}

func headline(i *incident.Incident) line {
	return line{label: strings.ToUpper(string(i.State)), text: i.ID + ": " + explain.Incident(i), build: i.Build}
}

// tracking gives a line to what each owner has said of an incident.
func tracking(i *incident.Incident) []line {
	var all []line
	for _, known := range i.Known {
		text := words.Join(": ", "tracked for "+explain.ShortModels(known.Models(), 2), known.Reason)
		all = append(all, line{nested: true, text: text, owners: strings.Fields(known.Owner), link: known.Link})
	}
	for _, share := range i.Mended {
		text := share.Model + " has recovered"
		all = append(all, line{nested: true, text: text, owners: share.Owners, link: share.Link})
	}
	return append(all, partlyTracked(i)...)
}

func partlyTracked(i *incident.Incident) []line {
	if text := explain.PartlyTracked(i); text != "" {
		return []line{{nested: true, text: text}}
	}
	return nil
}

// inBrief tells an incident that is no news, or is good news, in a few lines.
func inBrief(i *incident.Incident, shown detail) []line {
	all := []line{headline(i)}
	add := func(text string) { all = append(all, line{nested: true, text: text}) }
	if len(i.Known) == 0 && i.State.IsRegression() {
		all[0].owners = i.Owners
	}
	switch {
	case i.State == incident.Open && shown.series > 0:
		add("worst: " + explain.Moved(i.Largest(), len(i.Models()) > 1))
		if commits := i.Commits.List; len(commits) > 0 {
			add("first of " + words.Count(len(commits), "commit") + ": " + explain.Commit(commits[0]))
		}
	case i.State == incident.Recovered && len(i.Fix.List) > 0 && shown.commits > 0:
		add("back after " + explain.CommitCount(i.Fix))
		for _, commit := range i.Fix.List[:min(shown.commits, 3, len(i.Fix.List))] {
			add("  " + explain.Commit(commit))
		}
	}
	if shown.series == 0 && len(i.Known) > 0 {
		all[0].link = i.Known[0].Link
		return all
	}
	return append(all, tracking(i)...)
}

func inFull(i *incident.Incident, shown detail) []line {
	all := []line{headline(i)}
	add := func(text string) { all = append(all, line{nested: true, text: text}) }
	addCommits := func(commits []model.Commit) {
		for _, commit := range commits[:min(shown.commits, len(commits))] {
			add("  " + explain.Commit(commit))
		}
	}
	members := i.Members[:min(shown.series, len(i.Members))]
	severalModels := len(i.Models()) > 1
	for _, member := range members {
		add(explain.Moved(member, severalModels))
	}
	if more := len(i.Members) - len(members); more > 0 && len(members) > 0 {
		add("and " + words.Count(more, "more series"))
	}
	if drift := i.Drift(); len(drift) > 0 && shown.series > 0 {
		add("setting changed: " + words.Some(drift, 2, "; "))
	}
	between := words.Join("; since then, ", "last good: "+i.Previous.String(), explain.CommitCount(i.Commits))
	all = append(all, line{nested: true, text: between, owners: i.Owners})
	addCommits(i.Commits.List)
	if len(i.Fix.List) > 0 {
		add("back after " + explain.CommitCount(i.Fix))
		addCommits(i.Fix.List)
	}
	return all
}

// commitNotes says, once each, why incidents lack commits.
func commitNotes(incidents []*incident.Incident) []line {
	var all []line
	fits := func(text string) bool { return ansi.StringWidth(text) <= width-labelWidth }
	for _, note := range explain.CommitNotes(incidents) {
		for _, text := range words.Wrap(note, fits) {
			all = append(all, line{nested: true, text: text})
		}
	}
	return all
}

// missing gives a line to the cases of each model that are missing for one reason.
func missing(cases []incident.Missing, shown detail) []line {
	var all []line
	for _, group := range explain.GroupMissing(cases) {
		all = append(all, line{label: "MISSING", text: group})
	}
	if most := max(2, shown.series); len(all) > most {
		rest := fmt.Sprintf("and %d more groups of cases", len(all)-most+1)
		all = append(all[:most-1], line{label: "MISSING", text: rest})
	}
	return all
}
