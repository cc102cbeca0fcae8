package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/screen"
	"plumbline/tui/terminal"
	"plumbline/tui/widget"
)

// input is a key or a move of the mouse that has yet to be handled.
type input struct {
	handle     func()
	typedAhead bool
}

// queue takes an input that acts on what the screen shows. It lapses if the terminal is too small to show
// anything, whether now or when its turn comes.
func (a *app) queue(handle func()) {
	if a.tooSmall() {
		return
	}
	a.queueAtAnySize(func() {
		if !a.tooSmall() {
			handle()
		}
	})
}

func (a *app) queueAtAnySize(handle func()) { a.inputs = append(a.inputs, input{handle: handle}) }

func (a *app) handleNextInput() {
	next := a.inputs[0]
	a.inputs = a.inputs[1:]
	a.typedAhead = next.typedAhead
	a.undrawn = true
	next.handle()
}

// TypedAhead implements preview.Host.
func (a *app) TypedAhead() bool { return a.typedAhead }

func (a *app) queueKeys(merged tea.KeyMsg) {
	for _, key := range separate(merged) {
		if isCancel(key) && a.work.cancel() && key.Type == tea.KeyEsc {
			continue // q and ctrl+c go on to quit
		}
		switch {
		case key.Type == tea.KeyCtrlC, a.tooSmall() && key.String() == "q":
			a.queueAtAnySize(a.Quit)
		case key.Type == tea.KeyCtrlZ:
			a.queueAtAnySize(a.suspend)
		default:
			a.queue(func() { a.press(key) })
		}
	}
}

func (a *app) suspend() {
	a.suspending = terminal.CanSuspend()
	if !a.suspending {
		a.Say(widget.Bad, "There is no shell to return to here, so ctrl+z does nothing; q quits.")
	}
}

// separate undoes the terminal's merging of keys that come close together: several letters, or esc and a letter.
func separate(key tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if key.Alt {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
		key.Alt = false
	}
	if key.Type != tea.KeyRunes || key.Paste {
		return append(keys, key)
	}
	for _, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

func (a *app) press(key tea.KeyMsg) {
	if key.Type == tea.KeyCtrlJ {
		key.Type = tea.KeyEnter
	}
	a.message = ""
	if text, takesText := a.top().(screen.TextInput); takesText && text.TakeKey(key) {
		return
	}
	widget.Dispatch(a.top().Keys(), widget.KeyName(key))
}

func (a *app) queueMouse(event tea.MouseMsg) {
	switch {
	case event.Button == tea.MouseButtonWheelUp:
		a.queue(func() { a.scroll("up") })
	case event.Button == tea.MouseButtonWheelDown:
		a.queue(func() { a.scroll("down") })
	case event.Button == tea.MouseButtonLeft && event.Action == tea.MouseActionPress:
		a.queueClick(event.X, event.Y)
	}
}

// scroll moves a list or a page. In a prompt it moves the text, and leaves the answer as it was chosen.
func (a *app) scroll(key string) {
	const wheelLines = 3
	if _, isPrompt := a.top().(*prompt); isPrompt {
		widget.Dispatch(a.top().Keys(), "pg"+key)
		return
	}
	for range wheelLines {
		widget.Dispatch(a.top().Keys(), key)
	}
}

// queueClick means what was under the mouse when it was clicked, and lapses if that screen has gone.
func (a *app) queueClick(x, y int) {
	action := a.clicks.At(x, y)
	if action == nil {
		return
	}
	clicked := a.top()
	a.queue(func() {
		if a.top() == clicked {
			a.message = ""
			action()
		}
	})
}

// CommonKeys implements screen.Shell.
func (a *app) CommonKeys() []widget.Binding {
	if a.isWatching() {
		return a.watchKeys()
	}
	return []widget.Binding{
		{Keys: "u", Help: "undo, back to when the screen opened", Action: a.Undo},
		{Keys: "U", Help: "redo", Action: a.redo},
		{Keys: "Y", Help: "copy the table, or else the page, to the clipboard", Action: a.Copy},
		{Keys: "q", Help: "go back, or quit; every decision is already saved", Action: a.back},
		{Keys: "esc", Action: a.Pop},
		{Keys: "?", Hint: "help", Help: "this help", Action: a.showHelp},
	}
}

func (a *app) back() {
	if len(a.stack) == 1 {
		a.Quit()
	}
	a.Pop()
}
