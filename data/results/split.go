package results

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/quantity"
)

// split moves what SplitBy names into the record's config. It is then no longer a metric, or a build's id.
func (f *File) split(record Record, readings []Reading) (Record, []Reading) {
	run := model.Run{Build: &model.Build{ID: record.Build}, Branch: record.Branch}
	run.Labels, run.Settings = record.Labels, record.Settings
	for _, reading := range readings {
		run.Metrics = append(run.Metrics, reading.Metric)
		run.Values = append(run.Values, reading.Value)
	}
	suffix := ""
	for _, name := range f.SplitBy {
		folded := quantity.Fold(name) // as a table's header is
		if value := cmp.Or(run.Label(name), run.Label(folded)); value != "" {
			suffix += " " + name + "=" + value
		}
		isSetting := func(reading Reading) bool { return reading.Metric == name || reading.Metric == folded }
		readings = slices.DeleteFunc(slices.Clone(readings), isSetting)
		if folded == model.BuildLabel {
			record.Build = ""
		}
	}
	if suffix != "" {
		record.Subject = f.reader.moved.with(subjectChange{from: record.Subject, suffix: suffix})
	}
	return record, readings
}
