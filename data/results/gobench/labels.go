package gobench

import (
	"slices"

	"plumbline/data/meaning"
	"plumbline/model"
)

// mostLabels bounds what a benchmark that prints lines such as "key: value" can cost.
const mostLabels = 32

// setLabel keeps a configuration line that says neither what ran nor when. Earlier runs keep the labels they had.
func (r *reader) setLabel(name, value string) {
	var labels model.Labels
	if earlier := r.record.Labels; earlier != nil {
		labels = model.Labels{Columns: slices.Clone(earlier.Columns), Cells: slices.Clone(earlier.Cells)}
	}
	at := slices.IndexFunc(labels.Columns, func(column model.LabelColumn) bool { return column.Name == name })
	switch {
	case at >= 0:
		labels.Cells[at] = value
	case len(labels.Cells) < mostLabels && !meaning.IsRemark(name):
		labels.Columns = append(labels.Columns, model.LabelColumn{Name: name, At: len(labels.Cells)})
		labels.Cells = append(labels.Cells, value)
	}
	r.record.Labels = &labels
}
