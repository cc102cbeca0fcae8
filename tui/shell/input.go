package shell

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/words"
	"plumbline/tui/terminal"
	"plumbline/tui/widget"
)

// input is a key or a move of the mouse that has yet to be handled.
type input struct {
	handle     func()
	typedAhead bool
}

// Update takes one message, and then handles the inputs in order until one starts work or none is left.
func (s *Shell) Update(message tea.Msg) tea.Cmd {
	var next tea.Cmd
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		s.width, s.height = message.Width, message.Height
		s.draw()
	case tea.MouseMsg:
		s.queueMouse(message)
	case tea.KeyMsg:
		for _, key := range separate(message) {
			s.queueKey(key)
		}
	case pollMsg:
		s.Poll()
		next = nextPoll()
	case slowMsg:
		s.running.notice = min(labelled, s.running.notice+1)
		next = s.running.wait()
	case endedMsg:
		s.finishWork()
	}
	next = tea.Batch(next, s.proceed())
	if s.undrawn && s.running == nil || s.workNotice() == labelled {
		s.draw()
	}
	return next
}

func (s *Shell) proceed() tea.Cmd {
	for !s.suspending {
		switch {
		case s.running != nil:
			return nil
		case len(s.jobs) > 0:
			return s.startNext()
		case s.quitting:
			return tea.Quit
		case len(s.inputs) == 0:
			return nil
		}
		next := s.inputs[0]
		s.inputs, s.typedAhead = s.inputs[1:], next.typedAhead
		s.undrawn = true
		next.handle()
	}
	return tea.Quit
}

// MarkTypedAhead marks the keys that wait as typed before what the screen is about to show.
func (s *Shell) MarkTypedAhead() {
	for i := range s.inputs {
		s.inputs[i].typedAhead = true
	}
}

// TypedAhead reports whether the key being handled has that mark.
func (s *Shell) TypedAhead() bool { return s.typedAhead }

// queueAction takes an input that acts on what the screen shows. It lapses if there is nothing to see,
// whether now or when its turn comes.
func (s *Shell) queueAction(action func()) {
	if s.tooSmall() || len(s.stack) == 0 {
		return
	}
	s.inputs = append(s.inputs, input{handle: func() {
		if !s.tooSmall() {
			s.Say(widget.Plain, "")
			action()
		}
	}})
}

func (s *Shell) queueKey(key tea.KeyMsg) {
	name := widget.KeyName(key)
	if s.IsStoppable() && (name == "esc" || name == "q" || name == "ctrl+c") {
		s.running.stopped = true
		s.running.cancel()
		if name == "esc" {
			return // the others go on to quit
		}
	}
	switch {
	case name == "ctrl+c", name == "q" && s.tooSmall():
		s.inputs = append(s.inputs, input{handle: s.Quit})
	case name == "ctrl+z" && s.IsStoppable(): // such work may take minutes; any other ends first, and frees its lock
		s.suspend()
	case name == "ctrl+z":
		s.inputs = append(s.inputs, input{handle: s.suspend})
	default:
		s.queueAction(func() { s.press(key) })
	}
}

func (s *Shell) suspend() {
	s.suspending = terminal.CanSuspend()
	if !s.suspending {
		s.Say(widget.Bad, "There is no shell to return to here, so ctrl+z does nothing; q quits.")
	}
}

// separate undoes the terminal's merging of keys that come close together: several letters, or esc and a letter.
func separate(key tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if key.Alt {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
		key.Alt = false
	}
	if key.Type == tea.KeyCtrlJ {
		key.Type = tea.KeyEnter
	}
	if key.Type != tea.KeyRunes || key.Paste {
		return append(keys, key)
	}
	for _, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

// keys are all that work now.
func (s *Shell) keys() []widget.Binding {
	if _, takesText := s.top().(Typist); takesText {
		return s.top().Keys()
	}
	back := widget.Binding{Keys: "esc", Hint: words.If(len(s.stack) > 1, "back"), Action: s.Pop}
	return slices.Concat(s.top().Keys(), []widget.Binding{back}, s.CommonKeys())
}

func (s *Shell) press(key tea.KeyMsg) {
	if p, isPrompt := s.top().(*prompt); isPrompt && !s.typedAhead {
		p.Fault = ""
	}
	typist, takesText := s.top().(Typist)
	isBound := widget.Dispatch(s.keys(), widget.KeyName(key))
	if takesText && !isBound {
		typist.Type(key)
	}
}

func (s *Shell) queueMouse(event tea.MouseMsg) {
	action := s.clicks.At(event.X, event.Y)
	switch {
	case event.Button == tea.MouseButtonWheelUp:
		s.queueAction(func() { s.scroll("up") })
	case event.Button == tea.MouseButtonWheelDown:
		s.queueAction(func() { s.scroll("down") })
	case event.Button == tea.MouseButtonLeft && event.Action == tea.MouseActionPress && action != nil:
		// A click means what was under the mouse, and lapses if that screen has gone by its turn.
		clicked := s.drawn
		s.queueAction(func() {
			if s.top() == clicked {
				action()
			}
		})
	}
}

// scroll moves a list or a page. In a prompt it moves the text, and leaves the answer as it was chosen.
func (s *Shell) scroll(key string) {
	const wheelLines = 3
	if _, isPrompt := s.top().(*prompt); isPrompt {
		widget.Dispatch(s.keys(), "pg"+key)
		return
	}
	for range wheelLines {
		widget.Dispatch(s.keys(), key)
	}
}
