package screen

import (
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Editor is a shell through which a screen changes the review.
type Editor interface {
	Shell
	// Who is the user's handle.
	Who() string
	// Note signs and dates a reason and a link.
	Note(reason, link string) review.Note
	// Ask opens a prompt. If its answer is refused or cannot be saved, it opens again with what was typed.
	// A prompt makes its patch from the review that it opened on, so that it is refused if the disk has moved on.
	Ask(*widget.Form)
	// Commit saves a change as slow work, and only then shows it.
	Commit(Change)
}

// Change is a patch to save, and what follows once it is on disk.
type Change struct {
	Patch review.Patch
	// Build, if set, makes the patch in place of Patch. It is called off the event loop, for about Rows rows.
	Build func() (review.Patch, error)
	Rows  int
	// Describe says what the patch did. Without it, the patch's decisions are listed.
	Describe func(after *review.Review) string
	// Then, if set, is given what was said. It is not called if saving fails.
	Then func(said string)
}

// ReasonLabel names the field that a prompt returns to when its answer needs a reason.
const ReasonLabel = "Reason"

// NoteFields are where a prompt takes a reason and a tracking link.
type NoteFields struct {
	Reason, Link *widget.Field
	editor       Editor
}

// NewNoteFields starts from an earlier note. The placeholder says whether a reason is needed.
func NewNoteFields(editor Editor, placeholder string, earlier review.Note) NoteFields {
	return NoteFields{
		Reason: widget.NewField(ReasonLabel, placeholder, earlier.Reason),
		Link:   widget.NewField("Link", "optional: where it is tracked", earlier.Link),
		editor: editor,
	}
}

// Fields lists both, for a form.
func (n NoteFields) Fields() []*widget.Field { return []*widget.Field{n.Reason, n.Link} }

// Note is what was typed, signed and dated.
func (n NoteFields) Note() review.Note { return n.editor.Note(n.Reason.Value(), n.Link.Value()) }
