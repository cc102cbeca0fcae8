package review

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/incident"
)

// WithKnown returns the review beside the project's known regressions.
func (r *Review) WithKnown(list *incident.KnownList) *Review {
	next := *r
	next.Known = list
	return &next
}

// keptNote returns the reason and link with which a row's baseline is kept, by a decision or by a skip.
// It reports false if there are none, or the baseline is not kept.
func (m *ModelReview) keptNote(row *model.Row) (Note, bool) {
	decision := m.Decision(row)
	keeps := decision.Value == row.Baseline || row.Status == model.Regression && row.StaysRegressed(decision.Value)
	if decision.Made() && keeps && decision.HasWords() {
		// Rejecting a proposal is keeping a regression only if the row has got worse.
		return decision.Note, row.Status.Awaits()
	}
	signoff := m.Answers.Signoff
	return signoff.Note, signoff.Skip && row.Status == model.Regression
}

// KeptSince compares the review with the one that a patch was made on. It returns the rows that were kept with a reason
// or a link which no longer stands, and those that are kept with a new one. A row whose reason was edited is in both.
func (r *Review) KeptSince(before *Review, patch Patch) (withdrawn, kept []*model.Row) {
	compare := func(name string, row *model.Row) {
		old, wasKept := before.Model(name).keptNote(row)
		now, isKept := r.Model(name).keptNote(row)
		if wasKept && (!isKept || old.Reason != now.Reason || old.Link != now.Link) {
			withdrawn = append(withdrawn, row)
		}
		if isKept && (!wasKept || old != now) {
			kept = append(kept, row)
		}
	}
	for _, change := range patch.Decisions {
		compare(change.Model, r.Model(change.Model).Row(change.Row))
	}
	for _, change := range patch.Signoffs {
		for _, row := range r.Model(change.Model).Rows {
			compare(change.Model, row)
		}
	}
	return withdrawn, kept
}

// NewlyKnown returns the regressions among some rows that the review keeps with a reason or a link,
// and that the list does not know by those words. Rows that stepped together, and were kept together, make one.
func (r *Review) NewlyKnown(rows []*model.Row, list *incident.KnownList) []*incident.Known {
	type group struct {
		model, onset string
		note         Note
		already      *incident.Known
	}
	var regressions []*incident.Known
	timeline := model.NewTimeline(r.Series())
	groups := map[group]*incident.Known{}
	for _, row := range rows {
		m := r.Model(row.Model)
		note, kept := m.keptNote(row)
		already := list.For(row)
		if !kept || saysNothingNew(note, already, m) {
			continue
		}
		series, onset, regressed := incident.Diagnose(row).Observe()
		if !regressed || onset == nil && row.Status != model.Regression {
			continue
		}
		key := group{model: m.Name, onset: string(row.ID), note: note, already: already}
		if onset != nil {
			key.onset = timeline.Name(onset)
		}
		if regression := groups[key]; regression != nil {
			if already == nil {
				regression.ID = key.onset
			}
			regression.Series = append(regression.Series, series)
			continue
		}
		groups[key] = &incident.Known{
			ID:     string(row.ID),
			Link:   note.Link,
			Reason: note.Reason,
			Owner:  cmp.Or(strings.Join(m.Owners, " "), note.By),
			Author: note.By,
			At:     note.At,
			Review: r.Name,
			Series: []incident.KnownSeries{series},
		}
		if already != nil {
			groups[key].ID = already.ID
			groups[key].Owner = cmp.Or(already.Owner, groups[key].Owner)
			groups[key].Until = already.Until
		}
		regressions = append(regressions, groups[key])
	}
	return regressions
}

// saysNothingNew reports whether a note adds no reason or link to a known regression. Nor does a skip without a link:
// its reason is about the model, and not this regression.
func saysNothingNew(note Note, already *incident.Known, m *ModelReview) bool {
	if already == nil {
		return false
	}
	if note == m.Answers.Signoff.Note && note.Link == "" {
		return true
	}
	return cmp.Or(note.Reason, already.Reason) == already.Reason && cmp.Or(note.Link, already.Link) == already.Link
}

// KnownRegression returns what is known of a row whose status is a regression; nil for any other row.
func (r *Review) KnownRegression(row *model.Row) *incident.Known {
	if row.Status != model.Regression {
		return nil
	}
	return r.Known.For(row)
}

// KnownAmong picks the undecided rows that are known regressions. Accepting one keeps it with its reason and link.
func (r *Review) KnownAmong(rows []*model.Row) []*model.Row {
	return model.Where(rows, func(row *model.Row) bool {
		return r.KnownRegression(row) != nil && r.Model(row.Model).Undecided(row)
	})
}

// PlainOrKnown picks the undecided rows that need no look, and counts the others.
func (r *Review) PlainOrKnown(rows []*model.Row) (taken []*model.Row, left int) {
	plain, left := r.Bulk(rows, true)
	regressions := slices.DeleteFunc(r.KnownAmong(rows), func(row *model.Row) bool {
		return r.Model(row.Model).wasNotAccepted(row)
	})
	return slices.Concat(plain, regressions), left - len(regressions)
}

// News is the row's own, unless it is a known regression.
func (r *Review) News(row *model.Row) model.News {
	if r.Known.For(row) != nil {
		return model.KnownWorse
	}
	return row.News()
}
