package details

import (
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// story says why the row has its status, and what else bears on it, the most important first.
func story(r *review.Review, row *model.Row, width int) []widget.Line {
	m := r.Model(row.Model)
	lines := widget.Plain.Wrap(explain.Why(row), width)
	add := func(look widget.Style, text string) {
		if text != "" {
			lines = append(lines, look.Wrap(text, width)...)
		}
	}
	if decision := m.Decision(row); decision.Made() {
		said := words.Join(" ", decision.Reason, decision.Link)
		add(widget.Accent, words.Join(": ", decision.Summary()+" by "+decision.By, said))
	} else if m.Reopened(row).Made() {
		add(widget.Caution, explain.Remark(r, row))
	}
	add(widget.Accent, explain.KnownRemark(r.Known, row))
	diagnosis := triage.Diagnose(row)
	if diagnosis.Cause != triage.None && diagnosis.Cause != triage.Noise {
		add(widget.Bad, string(diagnosis.Cause)+": "+diagnosis.Story())
	}
	for _, concern := range explain.Concerns(row) {
		add(widget.Caution, concern)
	}
	if diagnosis.Cause == triage.Noise {
		add(widget.Faint, string(diagnosis.Cause)+": "+diagnosis.Story())
	}
	if row.Previous != nil {
		add(widget.Accent, "last review: "+explain.Previous(row.Previous))
	}
	if row.N > 0 {
		add(widget.Faint, words.Join(" · ", explain.Coverage(row), interval(row)))
	}
	return lines
}

func interval(row *model.Row) string {
	if !row.CI95.Known {
		return ""
	}
	return "95% interval ±" + row.Show(row.CI95.Value)
}

func direction(row *model.Row) string {
	if row.Rule.Better == "" {
		return ""
	}
	return string(row.Rule.Better) + " is better"
}
