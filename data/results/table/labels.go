package table

import (
	"slices"
	"strings"

	"plumbline/model"
)

// findLabels notes the columns that have no role and could split a series' runs into groups.
func (c *columns) findLabels(t *table) {
	for i, name := range c.names {
		if name == "" || c.ignored[i] || slices.Contains(c.at[:], i) || slices.Contains(c.exitCodes, i) {
			continue
		}
		measured := slices.Contains(c.measured, i)
		isPlainMetric := model.NamesMetric(name) && model.DirectionOf(name) != ""
		if measured && !model.NamesSetting(name) && (isPlainMetric || !t.startsShort(i)) {
			continue
		}
		if !model.NamesRemark(name) && (!c.perRequest() || !isOfOneRequest(name)) {
			c.labels = append(c.labels, model.LabelColumn{Name: name, At: i, Measured: measured})
		}
	}
}

// isOfOneRequest is true of the columns in which the requests of a run differ as a matter of course.
func isOfOneRequest(name string) bool {
	return strings.HasSuffix(name, "_len") || strings.HasSuffix(name, "tokens")
}

// startsShort reports whether a column's first number has few enough digits to have been chosen, not measured.
func (t *table) startsShort(column int) bool {
	const mostDigits = 8
	for row := range t.rows {
		if cell := row.cell(column); !isMissing(cell) {
			return len(cell) <= mostDigits
		}
	}
	return false
}

// labelsOf gives rows with equal labels the same ones, which lets their runs share the rest too.
func (r *rowReader) labelsOf(row row) *model.Labels {
	const mostRemembered = 1 << 15
	if len(r.labels) == 0 {
		return nil
	}
	cells := make([]string, len(r.names))
	for _, column := range r.labels {
		cells[column.At] = row.cell(column.At)
	}
	key := strings.Join(cells, "\x00")
	if r.knownLabels[key] == nil {
		if len(r.knownLabels) == mostRemembered {
			clear(r.knownLabels)
		}
		r.knownLabels[key] = &model.Labels{Columns: r.labels, Cells: cells}
	}
	return r.knownLabels[key]
}

// noteLabels marks the settings in which one more request differs from the run's first.
func (run *requestRun) noteLabels(request *model.Labels) {
	own := run.record.Labels
	if own == nil {
		return
	}
	for i, column := range own.Columns {
		if !column.Varies && own.Value(column) != request.Value(column) && model.NamesSetting(column.Name) {
			own = &model.Labels{Columns: slices.Clone(own.Columns), Cells: own.Cells}
			own.Columns[i].Varies = true
			run.record.Labels = own
		}
	}
}
