package triage

import (
	"cmp"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// title names an entry, and says what its state means.
func (e *entry) title() widget.Line {
	name := string(e.state)
	if e.state == incident.Recovered {
		name = e.incident.ID + " has " + name
	} else if e.incident != nil {
		name = e.incident.ID + " is " + name
	}
	return widget.Join(widget.Bold.Of(name), widget.Faint.Of(": "+looks[e.state].Meaning))
}

const labelWidth = len("Hardware  ")

// story is what is known of an entry, being set out as lines.
type story struct {
	lines []widget.Line
	width int
	brief bool // a commit gets one line, and a long list is cut
}

// add wraps text beside a label, if there is any.
func (s *story) add(label string, look widget.Style, text string) {
	lead := widget.Faint.Of(label).Pad(labelWidth)
	s.lines = append(s.lines, widget.Hang(lead, look.Wrap(text, s.width-labelWidth))...)
}

// tell gives an entry's facts, and then its commits.
func (s *story) tell(e *entry) {
	const mostSettings = 3
	s.lines = (widget.Bold | looks[e.state].Style).Wrap(e.headline, s.width)
	s.lines = append(s.lines, widget.Paragraphs(e.remarks, s.width)...)
	i := e.incident
	if i == nil {
		return
	}
	for _, known := range i.Known {
		s.add("Known", widget.Plain, known.Reason)
		s.add("Link", widget.Accent, known.Link)
	}
	for _, share := range i.Mended {
		s.add("", widget.Plain, words.Join(" ", share.Model+" has recovered", share.Link))
	}
	s.add("", widget.Caution, explain.PartlyTracked(i))
	if s.brief {
		s.add("Setting", widget.Caution, words.Some(e.settings, mostSettings, "; "))
	} else {
		s.add("Setting", widget.Caution, strings.Join(e.settings, "; "))
	}
	s.add("Commits", widget.Plain, cmp.Or(explain.CommitCount(i.Commits), "none listed")+", after "+i.Previous.String())
	s.addCommits(i.Commits.List)
	s.add("", widget.Faint, strings.TrimPrefix(i.Commits.Note, "no commits: "))
	s.add("Fix", widget.Plain, explain.CommitCount(i.Fix))
	s.addCommits(i.Fix.List)
}

// addCommits makes a commit that is likelier than others stand out. Its title gives way last.
func (s *story) addCommits(commits []model.Commit) {
	const mostInBrief = 100
	if s.brief {
		commits = commits[:min(len(commits), mostInBrief)]
	}
	for _, commit := range commits {
		mark, title, clue := "  ", widget.Plain.Of(commit.Title), widget.Faint.Of(explain.CommitClue(commit))
		if commit.OnlyDocs {
			title = title.In(widget.Faint)
		} else if clue.Width() > 0 {
			mark, title, clue = "● ", title.In(widget.Bold), clue.In(widget.Caution)
		}
		lead := widget.Join(widget.Caution.Of(mark), widget.Accent.Of(model.ShortCommit(commit.SHA))).Pad(labelWidth)
		room, gap := s.width-labelWidth, widget.Spaces(2)
		lines := []widget.Line{widget.Fitting(room, gap, title, clue, widget.Faint.Of(commit.Author))}
		if !s.brief {
			author := widget.Faint.Of(commit.Author + ", " + commit.Date.Short())
			lines = widget.Separated(gap, title, clue, author).Wrap(room)
		}
		s.lines = append(s.lines, widget.Hang(lead, lines)...)
	}
}

// briefStory tells an entry in at most height lines. If there is room, it says what the keys would do.
func (l *lists) briefStory(e *entry, width, height int) []widget.Line {
	s := story{width: width, brief: true}
	s.tell(e)
	if len(s.lines) > height && height > 0 {
		return append(s.lines[:height-1], widget.Spread(s.lines[height-1], widget.Faint.Of(" → more"), width))
	}
	advice := []widget.Line{nil}
	if l.board.review != nil && e.undecided > 0 {
		keeps := "keeps the baselines of " + words.Count(e.undecided, "row") + "; R relaxes them."
		advice = append(advice, widget.Keyed("K", widget.Plain, keeps).Wrap(width)...)
	}
	if e.state == incident.New || e.state == incident.Open {
		advice = append(advice, widget.Keyed("T", widget.Plain, "tracks it, so that it is not news again."))
	}
	if len(advice) > 1 && len(s.lines)+len(advice) <= height {
		return append(s.lines, advice...)
	}
	return s.lines
}

// openStory shows an entry's story with nothing cut.
func (l *lists) openStory(e *entry) {
	build := func(b *model.Build) string { return words.Join(" ", b.String(), b.Commit, l.Review.Links.BuildURL(b)) }
	content := func(width, _ int) []widget.Line {
		s := story{width: width}
		s.tell(e)
		if i := e.incident; i != nil {
			s.lines = append(s.lines, nil)
			s.add("Before", widget.Plain, build(i.Previous))
			s.add("After", widget.Plain, build(i.Build))
			s.add("Kind", widget.Plain, i.Kind())
			s.add("Models", widget.Plain, strings.Join(e.models, ", "))
			s.add("Owners", widget.Plain, strings.Join(i.Owners, " "))
			s.add("Hardware", widget.Plain, strings.Join(i.Hardware(), ", "))
		}
		return s.lines
	}
	back := []widget.Binding{{Keys: "left enter", Action: l.Pop}}
	l.Push(&shell.Page{Title: e.title(), Content: content, OwnKeys: back})
}
