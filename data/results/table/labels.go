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
func (r *rowReader) labelsOf(row row) *model.Labels {
	const mostRemembered = 1 << 15
	var key []byte
	for i, cell := range row.filled(len(r.all)) {
		if r.all[i].isLabel {
			key = append(append(key, r.all[i].name+"\x00"+cell...), 0)
		}
	}
	if known := r.knownLabels[string(key)]; known != nil || key == nil {
		return known
	}
	labels := &model.Labels{}
	for i, cell := range row.filled(len(r.all)) {
		if one := &r.all[i]; one.isLabel {
			column := model.LabelColumn{Name: one.name, At: len(labels.Cells), Measured: one.isMeasured}
			labels.Columns = append(labels.Columns, column)
			labels.Cells = append(labels.Cells, cell)
		}
	}
	if len(r.knownLabels) == mostRemembered {
		clear(r.knownLabels)
	}
	r.knownLabels[string(key)] = labels
	return labels
}

// noteLabels marks the settings in which one more request differs from the run's first.
func (run *requestRun) noteLabels(request *model.Labels) {
	own := run.record.Labels
	if own == nil || request == nil || own == request {
		return
	}
	for _, column := range request.Columns {
		i := slices.IndexFunc(own.Columns, func(other model.LabelColumn) bool { return other.Name == column.Name })
		if i < 0 || own.Columns[i].Varies || own.Cells[i] == request.Value(column) || !meaning.IsSetting(column.Name) {
			continue
		}
		own = &model.Labels{Columns: slices.Clone(own.Columns), Cells: own.Cells}
		own.Columns[i].Varies = true
		run.record.Labels = own
	}
}
