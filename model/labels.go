package model

import (
	"regexp"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

// Labels is what a run's file says of it beyond what plumbline reads: a table's other columns, or
// Go's configuration lines. Runs may share it.
type Labels struct {
	Columns []LabelColumn
	Cells   []string
}

// LabelColumn says where in Cells one label is.
type LabelColumn struct {
	Name string
	At   int
	// Measured means that the column is read as a metric too.
	Measured bool
	// Varies means that the requests of this one run differ in it.
	Varies bool
}

// IsSteadyAs reports whether two runs' labels, which may be nil, are the same, and none varies within its run.
func (l *Labels) IsSteadyAs(other *Labels) bool {
	differs := func(column LabelColumn) bool { return column.Varies || l.Value(column) != other.Value(column) }
	return slices.Equal(l.All(), other.All()) && !slices.ContainsFunc(l.All(), differs)
}

// All lists the columns. Nil Labels have none.
func (l *Labels) All() []LabelColumn {
	if l == nil {
		return nil
	}
	return l.Columns
}

// Value returns the run's cell in a column.
func (l *Labels) Value(column LabelColumn) string {
	if column.At >= len(l.Cells) {
		return ""
	}
	return strings.TrimSpace(l.Cells[column.At])
}

var (
	settingName = regexp.MustCompile(`^((max|num|n)_)?(` +
		`concurrency|batch|batch_?size|bs|threads|workers|clients|gpus|(input|output|seq)_len|request_rate|` +
		`tp|tp_size|tensor_parallel(_size)?|dtype|quantization|backend|profile|mode|scenario|workload|dataset|` +
		`case|test|os|arch|goos|goarch|platform|region|(runner|machine|instance|build)_type)$`)
	remarkName = regexp.MustCompile(`(^|_)(url|uri|link|href|notes?|comments?|remarks?|message|msg|description|` +
		`title|author|uuid|timestamp|date|at|log)$|^(id|time|(run|job|request|trace|pipeline)_?id)$`)
	statisticName = regexp.MustCompile(`(^|_)(min|max|mean|avg|median|p\d+|std|stddev|stdev|stderr|variance|` +
		`baseline|threshold)$`)
	versionName = regexp.MustCompile(`(^|_)(version|ver|release|tag|sha|hash|commit|rev|digest|week|month|sprint)$`)
)

func labelWords(name string) string {
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" {
		return name
	}
	return quantity.Fold(name)
}

// NamesSetting reports whether runs that differ in a label of this name are unlike, whatever they measured.
func NamesSetting(name string) bool { return settingName.MatchString(labelWords(name)) }

// NamesRemark reports whether a label of this name only describes a run or its value, and never causes it.
func NamesRemark(name string) bool {
	name = labelWords(name)
	return remarkName.MatchString(name) || statisticName.MatchString(name)
}

// NamesVersion reports whether a label of this name advances with time.
func NamesVersion(name string) bool { return versionName.MatchString(labelWords(name)) }
