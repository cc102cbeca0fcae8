package triage

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// title names an entry, and says what its state means.
func (e *entry) title() widget.Line {
	look := looks[e.state]
	name := string(e.state)
	if e.state == incident.Recovered {
		name = e.incident.ID + " has " + name
	} else if e.incident != nil {
		name = e.incident.ID + " is " + name
	}
	return widget.Join(widget.Bold.Of(name), widget.Faint.Of(": "+look.meaning))
}

// story tells an entry in at most height lines. The commits give way first, and the advice before them.
func (l *lists) story(e *entry, width, height int) []widget.Line {
	lines := e.facts(width)
	if e.incident != nil {
		commits := e.incident.Commits.List
		for _, commit := range commits[:min(len(commits), height)] {
			lines = append(lines, commitLine(commit, width))
		}
		lines = append(lines, e.commitsNote(width)...)
		lines = append(lines, labelled("Fix", widget.Plain, explain.CommitCount(e.incident.Fix), width)...)
		for _, commit := range e.incident.Fix.List[:min(len(e.incident.Fix.List), height)] {
			lines = append(lines, commitLine(commit, width))
		}
	}
	if len(lines) > height && height > 0 {
		lines = lines[:height]
		lines[height-1] = widget.Spread(lines[height-1], widget.Faint.Of(" → more"), width)
	}
	if advice := l.advice(e, width); len(advice) > 0 && len(lines)+1+len(advice) <= height {
		return slices.Concat(lines, []widget.Line{nil}, advice)
	}
	return lines
}

const labelWidth = len("Hardware  ")

// labelled wraps text beside a label; nil if there is no text.
func labelled(label string, look widget.Style, text string, width int) []widget.Line {
	if text == "" {
		return nil
	}
	return widget.Hang(widget.Faint.Of(label).Pad(labelWidth), look.Wrap(text, width-labelWidth))
}

// facts is an entry's story, up to the list of its commits.
func (e *entry) facts(width int) []widget.Line {
	const mostSettings = 3
	lines := (widget.Bold | looks[e.state].style).Wrap(e.headline, width)
	if e.incident == nil {
		return append(lines, widget.Paragraphs(e.remarks, width)...)
	}
	for _, known := range e.incident.Known {
		lines = append(lines, labelled("Known", widget.Plain, known.Reason, width)...)
		lines = append(lines, labelled("Link", widget.Accent, known.Link, width)...)
	}
	for _, share := range e.incident.Mended {
		mended := words.Join(" ", share.Model+" has recovered", share.Link)
		lines = append(lines, labelled("", widget.Plain, mended, width)...)
	}
	lines = append(lines, labelled("", widget.Caution, explain.PartlyTracked(e.incident), width)...)
	lines = append(lines, labelled("Setting", widget.Caution, words.Some(e.settings, mostSettings, "; "), width)...)
	between := "after " + e.incident.Previous.String()
	commits := words.Join(", ", cmp.Or(explain.CommitCount(e.incident.Commits), "none listed"), between)
	return append(lines, labelled("Commits", widget.Plain, commits, width)...)
}

func (e *entry) commitsNote(width int) []widget.Line {
	return labelled("", widget.Faint, strings.TrimPrefix(e.incident.Commits.Note, "no commits: "), width)
}

// commitLine makes a commit that is likelier than others stand out. Its title gives way last.
func commitLine(commit model.Commit, width int) widget.Line {
	mark, look := "  ", widget.Plain
	about := []widget.Line{widget.Faint.Of("  " + commit.Author)}
	switch clue := explain.CommitClue(commit); {
	case commit.OnlyDocs:
		look = widget.Faint
		about = slices.Insert(about, 0, widget.Faint.Of("  "+clue))
	case clue != "":
		mark, look = "● ", widget.Bold
		about = slices.Insert(about, 0, widget.Caution.Of("  "+clue))
	}
	sha := widget.Accent.Of(model.ShortCommit(commit.SHA)).Pad(labelWidth - 2)
	line := widget.Join(widget.Caution.Of(mark), sha, look.Of(commit.Title))
	for _, part := range about {
		if line.Width()+part.Width() > width {
			break
		}
		line = widget.Join(line, part)
	}
	return line.Left(min(line.Width(), width))
}

// advice says what the keys would do to an entry.
func (l *lists) advice(e *entry, width int) []widget.Line {
	var lines []widget.Line
	add := func(key, effect string) {
		lead := (widget.Bold | widget.Accent).Of(key).Pad(2)
		lines = append(lines, widget.Hang(lead, widget.Plain.Wrap(effect, width-2))...)
	}
	if l.deciding && e.undecided > 0 {
		add("K", "keeps the baselines of "+words.Count(e.undecided, "row")+"; R relaxes them.")
	}
	if e.state == incident.New || e.state == incident.Open {
		add("T", "tracks it, so that it is not news again.")
	}
	return lines
}

// openStory shows an entry's story with nothing cut.
func (l *lists) openStory(e *entry) {
	l.shell.Push(&screen.Page{
		Shell:   l.shell,
		Title:   e.title(),
		Content: func(width, _ int) []widget.Line { return l.wholeStory(e, width) },
		OwnKeys: []widget.Binding{{Keys: "left enter", Action: l.shell.Pop}},
	})
}

func (l *lists) wholeStory(e *entry, width int) []widget.Line {
	lines := e.facts(width)
	i := e.incident
	if i == nil {
		return lines
	}
	links := l.shell.Review().Links
	build := func(b *model.Build) string { return words.Join(" ", b.String(), b.Commit, links.BuildURL(b)) }
	return slices.Concat(lines, wholeCommits(i.Commits.List, width), e.commitsNote(width),
		labelled("Fix", widget.Plain, explain.CommitCount(i.Fix), width), wholeCommits(i.Fix.List, width),
		[]widget.Line{nil},
		labelled("Before", widget.Plain, build(i.Previous), width),
		labelled("After", widget.Plain, build(i.Build), width),
		labelled("Kind", widget.Plain, i.Kind(), width),
		labelled("Models", widget.Plain, strings.Join(i.Models(), ", "), width),
		labelled("Owners", widget.Plain, strings.Join(i.Owners, " "), width),
		labelled("Hardware", widget.Plain, strings.Join(i.Hardware(), ", "), width),
		labelled("Settings", widget.Plain, strings.Join(e.settings, "; "), width),
	)
}

func wholeCommits(commits []model.Commit, width int) []widget.Line {
	var lines []widget.Line
	for _, commit := range commits {
		clue, look := explain.CommitClue(commit), widget.Faint
		if clue != "" && !commit.OnlyDocs {
			look = widget.Caution
		}
		lines = append(lines, labelled("  "+model.ShortCommit(commit.SHA), widget.Plain, commit.Title, width)...)
		about := words.Join("; ", commit.Author+", "+commit.Date.Short(), clue)
		lines = append(lines, labelled("", look, about, width)...)
	}
	return lines
}
