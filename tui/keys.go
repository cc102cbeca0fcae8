package tui

import (
	"slices"

	"plumbline/tui/bisection"
	"plumbline/tui/details"
	"plumbline/tui/help"
	"plumbline/tui/models"
	"plumbline/tui/preview"
	"plumbline/tui/rows"
	"plumbline/tui/share"
	"plumbline/tui/triage"
	"plumbline/tui/warnings"
	"plumbline/tui/widget"
)

// shortcuts open the other screens of a review.
func (a *reviewApp) shortcuts() []widget.Binding {
	showModels := func() { models.Open(a.rows) }
	return append(a.inputKeys(), []widget.Binding{
		{
			Keys: "w", Hint: "write", Action: func() { preview.Open(a.Shell, a.backend) },
			Help: "preview the diff and the PR body, then write both",
		},
		{
			Keys: "t", Hint: "incidents", Action: func() { triage.Open(a.rows, a.backend) },
			Help: "the incidents, across all models",
		},
		{Keys: "m", Hint: "models", Help: "every model's progress, and who is awaited", Action: showModels},
		{
			Keys: "S", Hint: "sync", Action: func() { share.Sync(a.Shell, a.backend, showModels) },
			Help: "sync: commit your decisions, take in everyone's and their approvals, and push",
		},
		{Keys: "p", Help: "say which owner you are", Action: a.askWho},
	}...)
}

func (a *reviewApp) commonKeys() []widget.Binding {
	showHelp := func() {
		help.Open(a.Shell, slices.Concat(a.mainReference(), []widget.KeyGroup{help.Legend}, otherScreens)...)
	}
	return []widget.Binding{
		{Keys: "u", Help: "undo, back to when the screen opened", Action: a.Undo},
		{Keys: "U", Help: "redo", Action: a.Redo},
		{Keys: "Y", Help: "copy the table, or else the page, to the clipboard", Action: a.Copy},
		{Keys: "q", Help: "go back, or quit; every decision is already saved", Action: a.Back},
		{Keys: "?", Hint: "help", Help: "this help", Action: showHelp},
	}
}

// mainReference groups the keys of the main screen. The first are in the order in which a review needs them.
func (a *reviewApp) mainReference() []widget.KeyGroup {
	all := slices.Concat(a.commonKeys(), a.rows.Keys())
	return []widget.KeyGroup{
		{Title: "Most months need only these", Keys: widget.Pick(all, "A a r o enter n tab s w u q")},
		{Title: "More ways to decide", Keys: widget.Pick(all, "x T B v c d + -")},
		{Title: "Other screens", Keys: widget.Pick(all, "R t m S ! i p U Y ?")},
		{Title: "Finding rows", Keys: widget.Pick(all, "shift+tab * / esc z O")},
	}
}

// otherScreens documents the keys beyond the main screen's, in the order in which a review meets them.
var otherScreens = []widget.KeyGroup{
	help.Moving,
	details.Reference,
	warnings.Reference,
	models.Reference,
	triage.Reference,
	preview.Reference,
	bisection.Reference,
	help.Prompts,
}

// KeyReference documents every key, from the bindings themselves, and then the marks.
func KeyReference() []widget.KeyGroup {
	a := newReviewApp(nil)
	a.rows = rows.New(a.Shell)
	return slices.Concat(a.mainReference(), otherScreens, []widget.KeyGroup{a.watchReference(), help.Legend})
}
