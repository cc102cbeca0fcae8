package shell

import (
	"cmp"
	"errors"
	"strings"

	"plumbline/model/review"
	"plumbline/tui/widget"
)

// prompt is a form, below the screen that opened it.
type prompt struct {
	*widget.Form
	shell  *Shell
	behind Screen
	review *review.Review // the one that it opened on
	// mustBeSeen refuses an answer that was typed before the form could be read.
	mustBeSeen bool
}

// Ask opens a prompt. If its answer is refused or cannot be saved, it opens again with what was typed.
func (s *Shell) Ask(form *widget.Form) {
	s.Push(&prompt{Form: form, shell: s, behind: s.top(), review: s.Review})
}

// AskOnceSeen is Ask for a question that follows slow work. No key that was typed meanwhile can answer it.
func (s *Shell) AskOnceSeen(form *widget.Form) {
	s.MarkTypedAhead()
	s.Push(&prompt{Form: form, shell: s, behind: s.top(), review: s.Review, mustBeSeen: true})
}

func (p *prompt) View(area widget.Area) []widget.Line { return p.Form.View(area, p.behind.View) }

func (p *prompt) Keys() []widget.Binding { return p.Form.Keys(p.confirm, p.shell.Pop) }

func (p *prompt) confirm() {
	if p.mustBeSeen && p.shell.typedAhead {
		p.Fault = cmp.Or(p.Fault, "That key came before this question; read it first.")
		return
	}
	p.shell.Pop()
	p.shell.answering = p
	p.Confirm()
	p.shell.answering = nil
}

// Fail shows an error. While a prompt's answer is being submitted, it refuses that.
func (s *Shell) Fail(err error) { s.refuse(s.answering, err) }

// refuse opens the prompt again, if there is one; but not if the review has moved on, since its answer could never
// be saved.
func (s *Shell) refuse(askedBy *prompt, err error) {
	text := strings.Join(strings.Fields(widget.Sentence(err)), " ")
	if askedBy == nil || errors.Is(err, review.ErrOvertaken) {
		s.Say(widget.Bad, text)
		return
	}
	askedBy.Fault = text
	if errors.Is(err, review.ErrNeedsReason) {
		askedBy.Focus(ReasonLabel)
	}
	s.MarkTypedAhead()
	s.Push(askedBy)
}

// ReasonLabel names the field that a prompt returns to when its answer needs a reason.
const ReasonLabel = "Reason"

// ReasonNeeded is the placeholder of a reason that a decision cannot do without.
const ReasonNeeded = "needed: it goes in the PR body"

// Note signs and dates a reason and a link.
func (s *Shell) Note(reason, link string) review.Note {
	return review.Note{Reason: reason, Link: link, By: s.Who, At: s.backend.Now()}
}

// NoteFields gives a form a reason and a tracking link, which start as an earlier note's. It returns what reads them.
func (s *Shell) NoteFields(form *widget.Form, placeholder string, earlier review.Note) func() review.Note {
	reason := form.AddField(ReasonLabel, placeholder, earlier.Reason)
	link := form.AddField("Link", "optional: where it is tracked", earlier.Link)
	return func() review.Note { return s.Note(reason.Value(), link.Value()) }
}
