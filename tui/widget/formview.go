package widget

import (
	"fmt"
	"slices"
)

// View draws the form at the foot of an area, and behind in the rest, where the mouse does nothing.
func (f *Form) View(area Area, behind func(Area) []Line) []Line {
	width := area.Width
	inputs := f.inputLines(width)
	intro := Indent(Paragraphs(f.Intro, width-2), 1)
	room := area.Height - 1 - len(inputs)
	roomForChoices := min(room-min(len(intro), room/2), area.Height/2)
	shownChoices := min(len(f.Choices), max(3, roomForChoices))
	intro = f.scrolled(intro, width, room-shownChoices)

	above := max(0, room-len(intro)-shownChoices)
	lines := Block(behind(Area{Width: width, Height: above}), width, above)
	var position Line
	if shownChoices < len(f.Choices) {
		position = Faint.Of(fmt.Sprintf("%d of %d", f.Chosen.At+1, len(f.Choices)))
	}
	lines = append(lines, Rule((Bold|Accent).Of(Elide(f.Title, width-4)), position, width))
	lines = append(lines, intro...)
	return slices.Concat(lines, f.choiceLines(area.Below(len(lines)).Top(shownChoices)), inputs)
}

// inputLines are the fields that belong to no choice, and the fault.
func (f *Form) inputLines(width int) []Line {
	var lines []Line
	for i, field := range f.Fields {
		if f.choiceWith(field) >= 0 {
			continue
		}
		look := Faint
		if i == f.focus {
			look = Bold
		}
		lines = append(lines, Join(look.Of(field.label).Left(8), field.View(width-12, i == f.focus)))
	}
	if f.Fault != "" {
		lines = append(lines, Bad.Wrap(f.Fault, width-4)...)
	}
	return Indent(lines, 3)
}

func (f *Form) scrolled(intro []Line, width, height int) []Line {
	height = max(2, height)
	if len(intro) <= height {
		return intro
	}
	shown := height - 1
	f.introScroll = Clamp(f.introScroll, 0, len(intro)-shown)
	from, to := f.introScroll, f.introScroll+shown
	position := fmt.Sprintf(" lines %d–%d of %d; pgdown and pgup scroll", from+1, to, len(intro))
	return append(slices.Clone(intro[from:to]), Caution.Of(position).Left(width))
}

func (f *Form) choiceLines(area Area) []Line {
	labelWidth := 0
	for _, c := range f.Choices {
		labelWidth = max(labelWidth, TextWidth(c.Label))
	}
	labelWidth = min(labelWidth, area.Width*2/3)
	var lines []Line
	from, to := f.Chosen.Visible(f.Chosen.At, len(f.Choices), area.Height)
	for i := from; i < to; i++ {
		area.OnClick(len(lines), func() { f.choose(i) })
		lines = append(lines, f.choiceLine(f.Choices[i], i == f.Chosen.At, labelWidth).Left(area.Width))
	}
	return lines
}

// ChoiceFieldWidth is the width of a field on a choice's line.
const ChoiceFieldWidth = 14

func (f *Form) choiceLine(c Choice, chosen bool, labelWidth int) Line {
	label := Plain.Of(" " + Elide(c.Label, labelWidth)).Left(labelWidth + 2)
	if chosen {
		label = label.In(Bold | Inverse)
	}
	l := Join(Spaces(1), Pointer(chosen), label, Spaces(1))
	if c.Field != nil {
		l = Join(l, c.Field.View(ChoiceFieldWidth, f.Fields[f.focus] == c.Field))
	}
	if c.Detail != nil {
		l = Join(l, c.Detail())
	}
	return l
}
