// Package digest tells a morning in one screen, for a terminal, a chat message or a CI job's summary.
package digest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/nightly"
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

// detail is how many series and commits a finding shows.
type detail struct{ series, commits int }

// lines returns the verdict and then the news, in as much detail as fits.
func lines(morning *nightly.Morning) []line {
	var all []line
	for _, shown := range []detail{{5, 8}, {4, 4}, {3, 3}, {2, 1}, {1, 0}, {0, 0}} {
		if all = linesWith(morning, shown); len(all) <= height {
			return all
		}
	}
	more := fmt.Sprintf("…and %d more lines; `plumbline watch` and --format json have it all.", len(all)-height+1)
	return append(all[:height-1], line{advice: more})
}

func linesWith(morning *nightly.Morning, shown detail) []line {
	all := []line{{text: explain.MorningVerdict(morning)}, {text: explain.MorningCoverage(morning)}}
	all = append(all, skipped(morning)...)
	for _, finding := range morning.Findings {
		if finding.State == nightly.New || finding.State == nightly.Suspect {
			all = append(all, news(finding, shown)...)
		}
	}
	all = append(all, suspectNotes(slices.Concat(morning.In(nightly.New), morning.In(nightly.Suspect)))...)
	all = append(all, missing(morning.Missing, shown)...)
	for _, finding := range morning.Findings {
		if finding.State != nightly.New && finding.State != nightly.Suspect {
			all = append(all, headline(finding))
		}
	}
	untracked := func(f *nightly.Finding) bool { return f.State == nightly.New || f.State == nightly.Open }
	if at := slices.IndexFunc(morning.Findings, untracked); at >= 0 {
		id := words.ShellQuote(strings.ReplaceAll(morning.Findings[at].ID, "`", ""))
		advice := "`plumbline track " + id + " --link URL` makes it known; `plumbline watch` shows more."
		all = append(all, line{advice: advice})
	} else if len(all) == 2 {
		all = append(all, line{text: "No regression is open."})
	}
	return all
}

func headline(finding *nightly.Finding) line {
	text := finding.ID + ": " + explain.Incident(finding.Incident)
	head := line{label: strings.ToUpper(string(finding.State)), text: text, build: finding.Build}
	switch finding.State {
	case nightly.Known:
		models := explain.ShortModels(finding.Models(), 1)
		head.text = fmt.Sprintf("%s: %s since %s", finding.ID, models, finding.Build.Date.Short())
		head.text = words.Join(", ", head.text, finding.Known.Reason)
		head.owners = strings.Fields(finding.Known.Owner)
		head.link = finding.Known.Link
	case nightly.Open:
		head.owners = finding.Owners
	}
	return head
}

func news(finding *nightly.Finding, shown detail) []line {
	all := []line{headline(finding)}
	add := func(text string) { all = append(all, line{nested: true, text: text}) }
	members := finding.Members[:min(shown.series, len(finding.Members))]
	for _, member := range members {
		add(explain.Moved(member, len(finding.Models()) > 1))
	}
	if more := len(finding.Members) - len(members); more > 0 && len(members) > 0 {
		add("and " + words.Count(more, "more series"))
	}
	if drift := finding.Drift(); len(drift) > 0 && shown.series > 0 {
		add("setting changed: " + words.Some(drift, 1, "; "))
	}
	suspects := finding.Suspects
	between := words.Join("; since then, ", "last good: "+finding.Previous.String(), explain.SuspectCount(suspects))
	all = append(all, line{nested: true, text: between, owners: finding.Owners})
	for _, commit := range suspects.Commits[:min(shown.commits, len(suspects.Commits))] {
		add("  " + explain.Suspect(commit))
	}
	return all
}

// skipped names the first file that could not be read, since it may hold a newer build than the one judged.
func skipped(morning *nightly.Morning) []line {
	if morning.SkippedFiles == 0 {
		return nil
	}
	return []line{{label: "SKIPPED", text: morning.FirstSkipped.String()}}
}

// suspectNotes says, once each, why findings lack suspects.
func suspectNotes(findings []*nightly.Finding) []line {
	var notes []string
	for _, finding := range findings {
		if note := finding.Suspects.Note; note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	var all []line
	for _, note := range notes {
		for text := range strings.SplitSeq(ansi.Wordwrap(note, width-labelWidth, ""), "\n") {
			all = append(all, line{nested: true, text: text})
		}
	}
	return all
}

// missing gives a line to the cases of each model that are missing for one reason.
func missing(cases []nightly.Missing, shown detail) []line {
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
