package triage

import (
	"cmp"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// measures is how wide an entry's series are. It is taken once, so columns hold still while scrolling.
type measures struct {
	name, metric, notes int
	number              int
	severalModels       bool
	baselines           bool
}

// measure also notes which series begin a case.
func measure(all []series) measures {
	const spelled = 200 // what is slow to spell is measured on the first few alone
	var m measures
	for _, one := range all {
		m.severalModels = m.severalModels || one.Row.Model != all[0].Row.Model
	}
	for i, one := range all {
		if i == 0 || one.caseKey() != all[i-1].caseKey() {
			all[i].beginsCase = true
			m.name = max(m.name, widget.TextWidth(m.caseName(one)))
		}
		m.metric = max(m.metric, widget.TextWidth(one.Row.Metric))
		m.baselines = m.baselines || one.Row.Baseline.Known
		if i < spelled {
			m.notes = max(m.notes, one.note().Width())
			for _, value := range []model.Number{one.before(), one.after(), one.Latest, one.Row.Baseline} {
				m.number = max(m.number, len(one.Row.Short(value)))
			}
		}
	}
	return m
}

func (s series) caseKey() [2]string { return [2]string{s.Row.Model, s.Row.Label()} }

func (m measures) caseName(one series) string {
	if m.severalModels || one.move == nil {
		return words.Join(" · ", explain.ShortModel(one.Row.Model), one.Row.Label())
	}
	return cmp.Or(one.Row.Label(), explain.ShortModel(one.Row.Model))
}

func (m measures) caseCell(one series, _ int) widget.Line {
	if one.beginsCase {
		return widget.Accent.Of(m.caseName(one))
	}
	return widget.Faint.Of(m.caseName(one))
}
