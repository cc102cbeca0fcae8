package widget

import (
	"fmt"
	"slices"
)

// View draws the form at the foot of an area. What is behind it fills the rest, dimmed and deaf to the mouse.
func (f *Form) View(area Area, behind func(Area) []Line) []Line {
	const widestText, roomyFrom = 110, 30
	width := area.Width
	inputs := f.inputLines(width)
	intro := Indent(Paragraphs(f.Intro, min(width-2, widestText)), 1)
	if area.Height >= roomyFrom && len(intro) > 0 && len(f.Choices) > 0 {
		intro = append(intro, nil)
	}
	room := area.Height - 1 - len(inputs)
	roomForChoices := min(room-min(len(intro), room/2), area.Height/2)
	shownChoices := min(len(f.Choices), max(3, roomForChoices))
	intro = f.scrolled(intro, width, room-shownChoices)

	above := max(0, room-len(intro)-shownChoices)
	lines := Block(behind(Area{Width: width, Height: above}), width, above)
	for _, line := range lines {
		for i := range line {
			line[i].style = line[i].style&^Bold | Faint
		}
	}
	choices := f.choiceLines(area.Below(above + 1 + len(intro)).Top(shownChoices))
	title := Rule(Lead.Of(Elide(f.Title, width-4)), f.Chosen.Position(), width)
	return slices.Concat(lines, []Line{title}, intro, choices, inputs)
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
	return Indent(append(lines, Bad.Wrap(f.Fault, width-4)...), 3)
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

// ChoiceFieldWidth is the width of a field on a choice's line.
const ChoiceFieldWidth = 14

func (f *Form) choiceLines(area Area) []Line {
	labelWidth := 0
	for _, c := range f.Choices {
		labelWidth = max(labelWidth, min(TextWidth(c.Label), area.Width*2/3))
	}
	draw := func(index int) Line {
		c := f.Choices[index]
		label := Plain.Of(" " + Elide(c.Label, labelWidth)).Left(labelWidth + 2)
		if index == f.Chosen.At {
			label = label.In(Bold | Inverse)
		}
		if field := c.Field; field != nil {
			c.Detail = Join(field.View(ChoiceFieldWidth, f.Fields[f.focus] == field), field.Effect(field.Value()))
		}
		return Join(Spaces(1), Pointer(index == f.Chosen.At), label, Spaces(1), c.Detail)
	}
	return f.Chosen.View(area, len(f.Choices), draw, func() { f.choose(f.Chosen.At) })
}
