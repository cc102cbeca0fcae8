package table

import (
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/model"
)

// findLabels marks the columns that have no role and could split a series' runs into groups.
func (c *columns) findLabels() {
	const mostChosenDigits = 8 // a longer number was measured
	for i := range c.all {
		one := &c.all[i]
		saysHowItWent := !one.outcome.IsQuantity() || one.outcome.CountsFailures()
		if one.name == "" || saysHowItWent || slices.Contains(c.at[:], i) {
			continue
		}
		isPlainMetric := meaning.IsMetric(one.name) && meaning.Direction(one.name) != ""
		if one.isMeasured && !meaning.IsSetting(one.name) && (isPlainMetric || len(one.first) > mostChosenDigits) {
			continue
		}
		one.isLabel = !meaning.IsRemark(one.name) && (!c.perRequest || !isOfOneRequest(one.name))
	}
}

// isOfOneRequest is true of the columns in which the requests of a run differ as a matter of course.
func isOfOneRequest(name string) bool {
	return strings.HasSuffix(name, "_len") || strings.HasSuffix(name, "tokens")
}

// labelsOf gives rows with equal labels the same ones, which lets their runs share the rest too.
func (r *rowReader) labelsOf(row *row) *model.Labels {
	const mostRemembered = 1 << 15
	var labels model.Labels
	var key []byte
	for i, cell := range row.filled(len(r.all)) {
		if one := &r.all[i]; one.isLabel {
			labels = append(labels, model.Label{Name: one.name, Value: cell, Measured: one.isMeasured})
			key = append(key, one.name+"\x00"+cell+"\x00"...)
		}
	}
	if known := r.labels[string(key)]; known != nil || key == nil {
		return known
	}
	if len(r.labels) == mostRemembered {
		clear(r.labels)
	}
	r.labels[string(key)] = new(labels)
	return r.labels[string(key)]
}

// markVarying returns a run's labels, with a mark on each setting in which one more of its requests differs.
func markVarying(run, request *model.Labels) *model.Labels {
	for i, label := range run.All() {
		differs := func(other model.Label) bool { return other.Name == label.Name && other.Value != label.Value }
		if !label.Varies && slices.ContainsFunc(request.All(), differs) && meaning.IsSetting(label.Name) {
			run = new(slices.Clone(*run)) // other runs may share them
			(*run)[i].Varies = true
		}
	}
	return run
}
