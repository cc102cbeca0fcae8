package tui

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// prompt is a form, below the screen that opened it.
type prompt struct {
	form     *widget.Form
	behind   screen.Screen
	bindings []widget.Binding
}

// Ask implements screen.Editor.
func (a *app) Ask(form *widget.Form) {
	p := &prompt{form: form, behind: a.top()}
	p.bindings = form.Keys(func() { a.confirm(p) }, a.Pop)
	a.Push(p)
}

func (p *prompt) View(area widget.Area) []widget.Line { return p.form.View(area, p.behind.View) }

func (p *prompt) Keys() []widget.Binding { return p.bindings }

func (p *prompt) TakeKey(key tea.KeyMsg) bool {
	p.form.Fault = ""
	if !widget.Dispatch(p.bindings, widget.KeyName(key)) {
		p.form.Type(key)
	}
	return true
}

func (a *app) confirm(p *prompt) {
	if p.form.MustBeSeen && a.typedAhead {
		p.form.Fault = "That key came before this question; read it first."
		return
	}
	a.Pop()
	a.confirming = p
	err := p.form.Confirm()
	a.confirming = nil
	if err != nil {
		a.refuse(p, err)
	}
}

// refuse shows why a change was not made. The prompt that asked for it, if any, opens again so that what
// was typed is not lost; but not if the review has moved on, since its answer could never be saved.
func (a *app) refuse(askedBy *prompt, err error) {
	if askedBy == nil || errors.Is(err, review.ErrOvertaken) {
		screen.Fail(a, err)
		return
	}
	askedBy.form.Fault = widget.Sentence(err)
	if errors.Is(err, review.ErrNeedsReason) {
		askedBy.form.Focus(screen.ReasonLabel)
	}
	a.Push(askedBy)
}
