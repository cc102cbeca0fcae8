// Package digest tells incidents, and a morning in one screen, for a terminal, a chat message or a CI job's summary.
package digest

import (
	"fmt"
	"math"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Digest is some lines, before they are fitted and escaped. The first of a morning's is its verdict.
type Digest []line

type line struct {
	nested bool
	label  string // such as NEW; "" for none
	text   string
	// owners and link follow the text, and are never cut.
	owners []string
	link   string
	build  *model.Build // what the label leads to
	advice bool         // the text is our own, and is markdown already
}

// add appends lines under the last incident, unless they are empty.
func (d *Digest) add(texts ...string) {
	for _, text := range words.NonEmpty(texts...) {
		*d = append(*d, line{nested: true, text: text})
	}
}

// detail is how many series and commits an incident shows.
type detail struct{ series, commits int }

const (
	height = 24
	indent = "          " // leaves room for RECOVERED, the longest label
)

// Morning has the verdict and then the news, in as much detail as fits a screen of some width.
func Morning(today incident.Judgement, width int) Digest {
	var d Digest
	excess := 0
	for _, shown := range []detail{{5, 8}, {4, 4}, {3, 3}, {2, 1}, {1, 0}, {0, 0}} {
		d = morning(today, shown)
		excess = strings.Count(d.Cut(width), "\n") - height
		if excess <= 0 {
			return d
		}
	}
	more := fmt.Sprintf("…and %d more lines; `plumbline watch` and --format json have it all.", excess+1)
	return append(d[:max(1, len(d)-excess-1)], line{text: more, advice: true})
}

func morning(today incident.Judgement, shown detail) Digest {
	d := Digest{{text: explain.MorningVerdict(today)}, {text: explain.MorningCoverage(today.Morning)}}
	if unread := today.Morning.Unread; len(unread) > 0 {
		d = append(d, line{label: "SKIPPED", text: unread[0].String()})
	}
	fresh := today.In(incident.New, incident.Suspect)
	for _, i := range fresh {
		d.inFull(i, shown)
	}
	for _, note := range explain.CommitNotes(fresh) {
		d = append(d, line{text: indent + note})
	}
	missing := explain.GroupMissing(today.Morning.Missing)
	if most := max(2, shown.series); len(missing) > most {
		missing = append(missing[:most-1], fmt.Sprintf("and %d more groups of cases", len(missing)-most+1))
	}
	for _, cases := range missing {
		d = append(d, line{label: "MISSING", text: cases})
	}
	for _, i := range today.In(incident.Open, incident.Tracked, incident.Recovered, incident.Improved) {
		d.inBrief(i, shown)
	}
	if untracked := today.In(incident.New, incident.Open); len(untracked) > 0 {
		command := md.Span("plumbline track " + words.ShellQuote(untracked[0].ID) + " --link URL")
		effect := " makes it known"
		if explain.PartlyTracked(untracked[0]) != "" {
			effect = " makes all its series known"
		}
		d = append(d, line{text: command + effect + "; `plumbline watch` shows more.", advice: true})
	} else if len(d) == 2 {
		d = append(d, line{text: "No regression is open."})
	}
	return d
}

// Incidents counts the incidents, and then tells each. One that is over takes a line, unless it stands alone.
func Incidents(judged incident.Judgement) Digest {
	if len(judged.Incidents) == 0 {
		return nil
	}
	counts := words.Each(incident.States, func(state incident.State) string {
		return words.Nonzero(len(judged.In(state)), string(state))
	})
	d := Digest{{text: words.Count(len(judged.Incidents), "incident") + ": " + words.Join(", ", counts...)}}
	for _, i := range judged.Incidents {
		switch {
		case len(judged.Incidents) == 1:
			d.inFull(i, detail{series: 3, commits: math.MaxInt})
		case i.State.IsLive():
			d.inFull(i, detail{series: 3, commits: 3})
		default:
			d = append(d, headline(i))
		}
	}
	return d
}

// Incident has all of an incident's series and commits.
func Incident(i *incident.Incident) (d Digest) {
	d.inFull(i, detail{series: math.MaxInt, commits: math.MaxInt})
	d.add(i.Commits.Note)
	return d
}

func headline(i *incident.Incident) line {
	return line{label: strings.ToUpper(string(i.State)), text: i.ID + ": " + explain.Incident(i), build: i.Build}
}

func (d *Digest) inFull(i *incident.Incident, shown detail) {
	*d = append(*d, headline(i))
	members := i.Members[:min(shown.series, len(i.Members))]
	severalModels := len(i.Models()) > 1
	for _, member := range members {
		d.add(explain.Moved(member, severalModels))
	}
	if shown.series > 0 {
		d.add(words.After("and ", words.Nonzero(len(i.Members)-len(members), "more series")))
		d.add(words.After("setting changed: ", words.Some(i.Drift(), 2, "; ")))
	}
	between := words.Join("; since then, ", "last good: "+i.Previous.String(), explain.CommitCount(i.Commits))
	*d = append(*d, line{nested: true, text: between, owners: i.Owners})
	d.commits(i.Commits, shown.commits)
	d.add(words.After("back after ", explain.CommitCount(i.Fix)))
	d.commits(i.Fix, shown.commits)
	d.tracking(i)
}

// inBrief tells an incident that is no news, or is good news, in a few lines.
func (d *Digest) inBrief(i *incident.Incident, shown detail) {
	first := headline(i)
	if len(i.Known) == 0 && i.State.IsRegression() {
		first.owners = i.Owners
	} else if len(i.Known) > 0 && shown.series == 0 {
		first.link = i.Known[0].Link
	}
	*d = append(*d, first)
	switch commits := i.Commits.List; {
	case shown.series == 0:
		return
	case i.State == incident.Open:
		d.add("worst: " + explain.Moved(i.Largest(), len(i.Models()) > 1))
		if len(commits) > 0 {
			d.add("first of " + words.Count(len(commits), "commit") + ": " + explain.Commit(commits[0]))
		}
	case shown.commits > 0:
		d.add(words.After("back after ", explain.CommitCount(i.Fix)))
		d.commits(i.Fix, min(shown.commits, 3))
	}
	d.tracking(i)
}

func (d *Digest) commits(commits model.CommitRange, most int) {
	for _, commit := range commits.List[:min(most, len(commits.List))] {
		d.add("  " + explain.Commit(commit))
	}
}

// tracking gives a line to what each owner has said of an incident.
func (d *Digest) tracking(i *incident.Incident) {
	for _, known := range i.Known {
		share := words.If(!slices.Equal(known.Models(), i.Models()), " for "+explain.ShortModels(known.Models(), 2))
		text := words.Join(": ", "tracked"+share, known.Reason)
		*d = append(*d, line{nested: true, text: text, owners: strings.Fields(known.Owner), link: known.Link})
	}
	for _, share := range i.Mended {
		text := share.Model + " has recovered"
		*d = append(*d, line{nested: true, text: text, owners: share.Owners, link: share.Link})
	}
	d.add(explain.PartlyTracked(i))
}
