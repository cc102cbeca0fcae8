package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/details"
	"plumbline/tui/signoff"
	"plumbline/tui/widget"
)

// Keys implements shell.Screen. They are in the footer's order.
func (s *Screen) Keys() []widget.Binding {
	return slices.Concat(s.decisionKeys(), s.otherKeys(), s.list.Keys(len(s.list.Rows)))
}

// RowKeys are the keys that decide one row, and the one that writes.
func (s *Screen) RowKeys() []widget.Binding { return widget.Pick(s.Keys(), "a r o x T c d + - w") }

// onRow makes an action that needs a row under the cursor.
func (s *Screen) onRow(action func(*model.Row)) func() {
	return func() {
		if row := s.Current(); row != nil {
			action(row)
		} else {
			s.Say(widget.Faint, "No row is listed here.")
		}
	}
}

// hints words the keys whose meaning, or use, depends on the row.
func (s *Screen) hints(row *model.Row) (accept, leaveOut, track string) {
	if row == nil {
		return "accept", "", ""
	}
	accept = words.IfElse(row.Status == model.Regression && s.anchor == nil, "keep", "accept")
	if row.Has(model.Outlier) {
		leaveOut = "leave out"
	} else if row.Status == model.Insufficient && len(row.LeftOut) > 0 {
		leaveOut = "reach back"
	}
	switch s.Review.News(row) {
	case model.KnownWorse:
		track = "untrack"
	case model.GotWorse:
		track = "track"
	}
	return accept, leaveOut, track
}

func (s *Screen) decisionKeys() []widget.Binding {
	accept, leaveOut, track := s.hints(s.Current())
	return []widget.Binding{
		{
			Keys: "a", Hint: accept, Action: s.onRow(func(row *model.Row) { s.answer(review.Accept, row) }),
			Help: "accept the proposal; on a regression, keep the baseline",
		},
		{
			Keys: "r", Hint: "reject", Action: s.onRow(func(row *model.Row) { s.answer(review.Reject, row) }),
			Help: "reject the proposal, and keep the baseline",
		},
		{
			Keys: "o", Hint: "override", Action: s.onRow(s.promptOverride),
			Help: "override with the candidate, the mean, guard, or a number",
		},
		{
			Keys: "A", Hint: "all plain", Action: s.acceptPlain,
			Help: "accept the rows in view that need no look; it leaves ▼ and ⚠",
		},
		{
			Keys: "x", Hint: leaveOut, Action: s.onRow(func(row *model.Row) { s.AskToLeaveOut(row, nil) }),
			Help: "leave a build out, or all before a step; or take one back",
		},
		{
			Keys: "T", Hint: track, Action: s.onRow(s.promptTrack),
			Help: "track a regression, so that it is not news again; or stop",
		},
		{Keys: "B", Help: "accept or reject all the rows in view, flagged ones too", Action: s.promptBulk},
		{Keys: "v", Help: "mark a range; a r o c d - T and B then take all of it", Action: s.onRow(s.toggleRange)},
		{Keys: "c", Help: "give a reason and a tracking link", Action: s.onRow(s.promptReason)},
		{
			Keys: "d", Action: s.onRow(func(row *model.Row) { s.reset(s.markedOr(row)) }),
			Help: "make the row undecided again",
		},
		{
			Keys: "+", Hint: words.If(len(s.unadopted()) > 0, "adopt"), Action: s.promptAdd,
			Help: "adopt a new hardware, model or case; or add one metric",
		},
		{Keys: "-", Help: "remove the row's number from its file", Action: s.onRow(s.promptRemove)},
		{Keys: "s", Hint: "sign", Help: "sign the model, or skip it", Action: s.promptSign},
	}
}

func (s *Screen) otherKeys() []widget.Binding {
	return slices.Concat(widget.Pick(s.Shortcuts(), "w"), []widget.Binding{
		{Keys: "u", Hint: "undo", Action: s.Undo},
		{
			Keys: "enter", Hint: "details", Action: s.onRow(s.showDetails),
			Help: "the row's whole history: weeks, runs, steps, drift",
		},
		{
			Keys: "/", Hint: "find", Action: s.startSearch,
			Help: "filter by name, or by a word such as undecided, worse or flagged",
		},
	}, widget.Pick(s.Shortcuts(), "R t m S ! p"), []widget.Binding{
		{Keys: "i", Help: "hide or show the detail pane", Action: func() { s.paneHidden = !s.paneHidden }},
		{Keys: "n", Help: "the next undecided row, going on to the next model", Action: s.nextUndecided},
		{Keys: "tab right", Hint: "model", Help: "the next model", Action: func() { s.stepModel(1) }},
		{Keys: "shift+tab left", Help: "the previous model", Action: func() { s.stepModel(-1) }},
		{Keys: "*", Help: "all models together, or back to one", Action: s.toggleAllModels},
		{Keys: "esc", Help: "clear the marked range, or else the filter", Action: s.escape},
		{Keys: "z", Help: "show or fold the rows that await nothing", Action: s.toggleFold},
		{Keys: "O", Help: "order by change, by CV, by name, as in the files, or worst first", Action: s.cycleOrder},
	})
}

// showDetails drops the marked range, since the page shows one row and its keys must take no other.
func (s *Screen) showDetails(*model.Row) {
	s.unmark()
	details.Open(s.Shell, s)
}

func (s *Screen) promptSign() {
	if m := s.CurrentModel(); m != nil {
		signoff.Ask(s.Shell, m)
	} else {
		s.Say(widget.Faint, "Choose a model first.")
	}
}
