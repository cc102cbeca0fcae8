package baseline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// text is a value under a metric's name that is no number. It is a note, or else its row has left the review.
type text struct {
	metric string
	node   *Node
	isLost bool
}

var spreadsheetError = regexp.MustCompile(`^(#[A-Z][A-Z/0_]*[!?]?|#+|Err:\d+)$`)

// IsError reports whether a value is a spreadsheet's error, such as #REF!.
func (n Node) IsError() bool { return spreadsheetError.MatchString(n.Text) }

// NoteText keeps a value that is no number, for LostNumbers. It is lost if the layout expects a number there, or if its
// key can only be a metric's. That is so of ttft_ms and mean_latency, and not of latency_source.
func (c *Case) NoteText(metric string, node *Node, expectsNumber bool) {
	if node.Kind != String && node.Kind != Bool {
		return
	}
	parts := quantity.Words(metric)
	endsAsMetric := len(parts) > 0 && meaning.IsMetric(parts[len(parts)-1])
	unit, _ := quantity.UnitOf(metric)
	isLost := expectsNumber || node.IsError() || endsAsMetric || unit.IsRate() || strings.HasSuffix(metric, "/op")
	c.texts = append(c.texts, text{metric, node, isLost})
}

// WithoutNotes leaves out the cases of a file that have no number, and have lost none. If no case has a number, the
// file is of another kind, and none is left.
func WithoutNotes(cases []*Case) []*Case {
	metrics := metricsOf(cases)
	return slices.DeleteFunc(cases, func(c *Case) bool {
		return len(metrics) == 0 || len(c.Numbers) == 0 && len(c.lostNumbers(metrics)) == 0
	})
}

func metricsOf(cases []*Case) map[string]bool {
	metrics := map[string]bool{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			metrics[number.Metric] = true
		}
	}
	return metrics
}

// lostNumbers also takes a text such as "tbd" under one of the metrics that have numbers elsewhere.
func (c *Case) lostNumbers(metrics map[string]bool) []text {
	return model.Without(c.texts, func(t text) bool { return !t.isLost && !metrics[t.metric] })
}

// LostNumbers warns, for each document, of the first text that stands in the place of a number.
func LostNumbers(documents []*Document) []model.Warning {
	var warnings []model.Warning
	for _, d := range documents {
		var lost []text
		metrics := metricsOf(d.Cases)
		for _, c := range d.Cases {
			lost = append(lost, c.lostNumbers(metrics)...)
		}
		if len(lost) == 0 {
			continue
		}
		first := lost[0]
		line, _ := textfile.Position(d.text, first.node.Start)
		message := fmt.Sprintf("skipped %s (line %d: %s is %s); write a number, or leave it null to have one proposed",
			words.Count(len(lost), "baseline"), line, first.metric, quantity.Quote(first.node.Text))
		warnings = append(warnings, model.Warning{File: d.Name, Message: message, Skipped: true})
	}
	return warnings
}
