package baseline

import (
	"fmt"
	"regexp"
	"strings"

	"plumbline/data/meaning"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// lostNumber is a text in the place of a number, whose row therefore leaves the review.
type lostNumber struct {
	metric string
	node   Node
}

var spreadsheetError = regexp.MustCompile(`^(#[A-Z][A-Z/0_]*[!?]?|#+|Err:\d+)$`)

// StandsForNumber reports whether a value that is no number is where one must be: it is a spreadsheet's error, or its
// key can only be a metric's. That is so of ttft_ms and mean_latency, and not of latency_source.
func StandsForNumber(metric string, node Node) bool {
	if node.Kind != String && node.Kind != Bool {
		return false
	}
	parts := quantity.Words(metric)
	endsAsMetric := len(parts) > 0 && meaning.IsMetric(parts[len(parts)-1])
	unit, _ := quantity.UnitOf(metric)
	return spreadsheetError.MatchString(node.Text) || endsAsMetric || unit.IsRate() || strings.HasSuffix(metric, "/op")
}

// NoteLost keeps a text that stands in the place of a metric's number, for LostNumbers.
func (c *Case) NoteLost(metric string, node Node) { c.lost = append(c.lost, lostNumber{metric, node}) }

// LostNumbers warns, for each document, of the first text that stands in the place of a number.
func LostNumbers(documents []*Document) []model.Warning {
	var warnings []model.Warning
	for _, d := range documents {
		var lost []lostNumber
		for _, c := range d.Cases {
			lost = append(lost, c.lost...)
		}
		if len(lost) == 0 {
			continue
		}
		first := lost[0]
		line, _ := textfile.Position(d.text, first.node.Start)
		text := fmt.Sprintf("skipped %s (line %d: %s is %s); write a number, or leave it null to have one proposed",
			words.Count(len(lost), "baseline"), line, first.metric, quantity.Quote(first.node.Text))
		warnings = append(warnings, model.Warning{File: d.Name, Message: text, Skipped: true})
	}
	return warnings
}
