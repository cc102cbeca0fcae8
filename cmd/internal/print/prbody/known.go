package prbody

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

// knownWords gives a known regression's reason, link and owner, and notifies nobody; "" for nil.
func knownWords(regression *incident.Known) string {
	if regression == nil {
		return ""
	}
	text := reason(review.Note{Reason: regression.Reason, Link: regression.Link})
	if regression.Owner != "" {
		text += " (" + names(strings.Fields(regression.Owner)) + ")"
	}
	return text
}

// knownRegressions gives a line to each known regression that some row is in, whether its model was skipped or not,
// unless an incident tells of it.
func knownRegressions(current *review.Review, told incidents) md.Block {
	var underIncidents, seen []*incident.Known
	for _, i := range told.inFull {
		underIncidents = append(underIncidents, i.Known...)
	}
	for _, row := range current.Rows() {
		regression := current.Known.For(row)
		if regression != nil && !holdsKnown(underIncidents, regression) && !holdsKnown(seen, regression) {
			seen = append(seen, regression)
		}
	}
	var block md.Block
	for _, regression := range seen {
		block.Lines = append(block.Lines, "- "+md.Text(explain.KnownSubject(regression))+": "+knownWords(regression))
	}
	return md.Under("## Known regressions", block)
}

func holdsKnown(list []*incident.Known, regression *incident.Known) bool {
	return slices.ContainsFunc(list, func(other *incident.Known) bool {
		return other.ID == regression.ID && other.Link == regression.Link && other.Reason == regression.Reason
	})
}

// unchanged says how many rows needed no decision because they have not moved since their baselines were set.
func unchanged(current *review.Review) string {
	same, unmet := 0, 0
	for _, row := range current.Rows() {
		if row.Trend == model.Same {
			same++
		}
		if row.Status == model.Unmet {
			unmet++
		}
	}
	if same == 0 {
		return ""
	}
	text := words.Count(same, "baseline") + " measured the same as when last set"
	if unmet > 0 {
		text += fmt.Sprintf(" (%s that the mean has yet to reach)", words.Count(unmet, "goal"))
	}
	return text + "."
}
