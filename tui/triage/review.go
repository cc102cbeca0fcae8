package triage

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/rows"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// reviewScreen is the triage of a review, in which incidents can be decided.
type reviewScreen struct {
	lists
	rows *rows.Screen
}

// Reference documents the keys of a review's triage.
var Reference = widget.Document("In triage", new(reviewScreen).ownKeys())

// Open examines the review's rows, and shows what it finds.
func Open(main *rows.Screen, backend Backend) {
	s := &reviewScreen{lists: lists{Shell: main.Shell, backend: backend}, rows: main}
	s.makeBoard = func(r *review.Review) *board { return (&board{judged: r.Judge(), review: r}).fill(r, nil) }
	s.examine(func() { s.Push(s) })
}

func (s *reviewScreen) ownKeys() []widget.Binding {
	const afterReport = 2
	leaveOut := words.If(s.incident() != nil && s.incident().Largest().Move.Lone, "leave out")
	open := widget.Binding{Keys: "enter", Hint: "rows", Help: "open these series as rows"}
	open.Action = s.onEntry(s.openRows)
	return append([]widget.Binding{
		s.incidentKey("x", leaveOut, "leave the incident's build out, as for a bad night", s.promptLeaveOut),
		s.incidentKey("K", "keep", "keep the incident's baselines, with one reason and link", s.promptKeep),
		s.incidentKey("R", "relax", "relax the incident's baselines, with one reason and link", s.promptRelax),
	}, slices.Insert(s.sharedKeys("right"), afterReport, open)...)
}

func (s *reviewScreen) Keys() []widget.Binding { return append(s.ownKeys(), s.movement()...) }

func (s *reviewScreen) View(area widget.Area) []widget.Line {
	title := widget.Bold.Of(" Triage ")
	for _, state := range incident.States {
		if count := len(s.board.judged.In(state)); count > 0 {
			title = widget.Join(title, looks[state].Counted(count, string(state)))
		}
	}
	return s.view([]widget.Line{title.Cut(area.Width)}, area)
}

// listedRows returns those of an entry's series that have a baseline, and so a row. The chosen one is the first.
func (s *reviewScreen) listedRows(e *entry) (rows []*model.Row, of []series) {
	for _, one := range append([]*model.Row{e.list.Current()}, e.list.Rows...) {
		if row := s.Model(one.Model).ListedRow(one.ID); row != nil {
			rows = append(rows, row)
			of = append(of, e.series[one])
		}
	}
	if len(rows) == 0 {
		s.Say(widget.Faint, "These series have no baseline, and so no row.")
	}
	return rows, of
}

func (s *reviewScreen) openRows(e *entry) {
	if listed, _ := s.listedRows(e); len(listed) > 0 {
		s.rows.ShowOnly(e.name(), listed)
	}
}

func (s *reviewScreen) promptLeaveOut(e *entry) {
	if listed, of := s.listedRows(e); len(listed) > 0 {
		s.rows.AskToLeaveOut(listed[0], of[0].move.Build)
	}
}

func (s *reviewScreen) promptKeep(e *entry) {
	if e.undecided == 0 {
		s.Say(widget.Faint, "None of this incident's rows that got worse awaits a decision.")
		return
	}
	intro := "This decides " + words.Count(e.undecided, "undecided row") + " that got worse: " +
		"it keeps their baselines, and rejects any proposal."
	form := &widget.Form{Title: "Keep the baselines of " + e.name(), Intro: []string{intro}}
	note := s.NoteFields(form, shell.ReasonNeeded, review.Note{})
	keep := func(r *review.Review) (review.Patch, error) { return r.KeepBaselines(e.worsened, note()) }
	form.Submit = func() { s.Commit(shell.Change{Patch: keep}) }
	s.Ask(form)
}

func (s *reviewScreen) promptRelax(e *entry) {
	form := &widget.Form{Title: "Relax the baselines of " + e.name()}
	note := s.NoteFields(form, shell.ReasonNeeded, review.Note{})
	offer := func(value, meaning string) {
		trial, _ := s.Review.RelaxBaselines(e.worsened, value, review.Note{Reason: "a trial"})
		relax := func(r *review.Review) (review.Patch, error) { return r.RelaxBaselines(e.worsened, value, note()) }
		detail := fmt.Sprintf("loosens %d · %s", len(trial.Decisions), meaning)
		form.Offer("To "+value, detail, func() { s.Commit(shell.Change{Patch: relax}) })
	}
	offer(model.ValueGuard, "what 99 builds in 100 meet at the new level")
	offer(model.ValueCandidate, "the rule's, from the window's mean")
	offer(model.ValueMean, "of the whole window")
	s.Ask(form)
}
