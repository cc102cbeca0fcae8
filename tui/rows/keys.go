package rows

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/details"
	"plumbline/tui/signoff"
	"plumbline/tui/widget"
)

// Keys implements screen.Screen.
func (s *Screen) Keys() []widget.Binding {
	if s.search != nil {
		return s.searchKeys()
	}
	moving := s.cursor.Keys(len(s.listed))
	return slices.Concat(s.decisionKeys(), s.screenKeys(), s.findingKeys(), moving, s.host.CommonKeys())
}

// Reference documents the screen's keys.
func Reference(host Host) []widget.KeyGroup {
	s := &Screen{host: host}
	groups := [][]widget.Binding{s.decisionKeys(), slices.Concat(s.screenKeys(), host.CommonKeys()), s.findingKeys()}
	var usual []widget.Binding
	for _, key := range usualKeys {
		for i := range groups {
			isIt := func(b widget.Binding) bool { return b.Help != "" && strings.Fields(b.Keys)[0] == key }
			if at := slices.IndexFunc(groups[i], isIt); at >= 0 {
				usual = append(usual, groups[i][at])
				groups[i] = slices.Delete(groups[i], at, at+1)
			}
		}
	}
	return []widget.KeyGroup{
		widget.Document("Most months need only these", usual),
		widget.Document("More ways to decide", groups[0]),
		widget.Document("Other screens", groups[1]),
		widget.Document("Finding rows", groups[2]),
	}
}

// usualKeys lead the help, in the order in which a review needs them.
var usualKeys = []string{"A", "a", "r", "o", "enter", "n", "tab", "s", "w", "u", "q"}

// RowKeys are the keys that decide one row, and the one that writes.
func (s *Screen) RowKeys() []widget.Binding {
	forManyRows := []string{"A", "B", "v"}
	keys := slices.DeleteFunc(s.decisionKeys(), func(b widget.Binding) bool {
		return slices.Contains(forManyRows, b.Keys)
	})
	return append(keys, s.host.Shortcut("w"))
}

func (s *Screen) acceptHint() string {
	if row := s.Current(); row != nil && row.Status == model.Regression && s.anchor == nil {
		return "keep"
	}
	return "accept"
}

// trackHint offers the key only where it is likely to be wanted.
func (s *Screen) trackHint() string {
	switch row := s.Current(); {
	case row == nil:
	case s.host.Review().News(row) == model.KnownWorse:
		return "untrack"
	case row.News() == model.GotWorse:
		return "track"
	}
	return ""
}

// onRow makes an action that needs a row under the cursor.
func (s *Screen) onRow(action func(*model.Row)) func() {
	return func() {
		if row := s.Current(); row != nil {
			action(row)
		} else {
			s.host.Say(widget.Faint, "No row is listed here.")
		}
	}
}

func (s *Screen) decisionKeys() []widget.Binding {
	return []widget.Binding{
		{
			Keys: "a", Hint: s.acceptHint(), Action: s.onRow(func(row *model.Row) { s.answer(review.Accept, row) }),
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
			Keys: "x", Hint: s.excludeHint(), Action: s.onRow(s.promptExclude),
			Help: "leave a build out, or all before a step; or take one back",
		},
		{
			Keys: "T", Hint: s.trackHint(), Action: s.onRow(s.promptTrack),
			Help: "track a regression, so that it is not news again; or stop",
		},
		{
			Keys: "B", Action: s.promptBulk,
			Help: "accept or reject all the rows in view, flagged ones too",
		},
		{Keys: "v", Help: "mark a range; a r o c d - T and B then take all of it", Action: s.onRow(s.toggleRange)},
		{Keys: "c", Help: "give a reason and a tracking link", Action: s.onRow(s.promptReason)},
		{Keys: "d", Help: "make the row undecided again", Action: s.onRow(s.reset)},
		{
			Keys: "+", Hint: s.adoptHint(), Action: s.promptAdd,
			Help: "adopt a new hardware, model or case; or add one metric",
		},
		{Keys: "-", Help: "remove the row's number from its file", Action: s.onRow(s.promptRemove)},
	}
}

// screenKeys are in the footer's order, in which writing comes before the details.
func (s *Screen) screenKeys() []widget.Binding {
	showDetails := widget.Binding{
		Keys: "enter", Hint: "details", Action: s.onRow(s.showDetails),
		Help: "the row's whole history: weeks, runs, steps, drift",
	}
	undo := widget.Binding{Keys: "u", Hint: "undo", Action: s.host.Undo}
	find := widget.Binding{Keys: "/", Hint: "find", Action: s.startSearch}
	return slices.Concat(
		[]widget.Binding{
			{Keys: "s", Hint: "sign", Help: "sign the model, or skip it", Action: s.promptSign},
		},
		slices.Insert(s.host.Shortcuts(), 1, undo, showDetails, find),
		[]widget.Binding{
			{Keys: "i", Help: "hide or show the detail pane", Action: func() { s.paneHidden = !s.paneHidden }},
			{Keys: "p", Help: "say which owner you are", Action: s.host.AskWho},
		},
	)
}

// showDetails drops the marked range, since the page shows one row and its keys must take no other.
func (s *Screen) showDetails(*model.Row) {
	s.anchor = nil
	details.Open(s.host, s)
}

func (s *Screen) promptSign() {
	if m := s.currentModel(); m != nil {
		signoff.Ask(s.host, m)
	} else {
		s.host.Say(widget.Faint, "Choose a model first.")
	}
}

func (s *Screen) findingKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "n", Help: "the next undecided row, going on to the next model", Action: s.nextUndecided},
		{Keys: "tab right", Hint: "model", Help: "the next model", Action: func() { s.stepModel(1) }},
		{Keys: "shift+tab left", Help: "the previous model", Action: func() { s.stepModel(-1) }},
		{Keys: "*", Help: "all models together, or back to one", Action: s.toggleAllModels},
		{Keys: "/", Help: "filter by name, or by a word such as undecided, worse or flagged", Action: s.startSearch},
		{Keys: "esc", Help: "clear the marked range, or else the filter", Action: s.escape},
		{Keys: "z", Help: "show or fold the rows that await nothing", Action: s.toggleFold},
		{Keys: "O", Help: "order by change, by CV, by name, as in the files, or worst first", Action: s.cycleOrder},
	}
}
