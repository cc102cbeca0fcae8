package table

import (
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/model/quantity"
)

// role is what a column of a table is for.
type role int

const (
	dateColumn role = iota
	modelColumn
	configColumn
	metricColumn
	valueColumn
	buildColumn
	commitColumn
	branchColumn
	hardwareColumn
	variantColumn
	engineColumn
	unitColumn
	warmupColumn
	runColumn
	coldColumn
	roleCount
)

var roleNames = [roleCount]string{
	"date", "model", "config", "metric", "value", "build", "commit", "branch", "hardware", "variant",
	"engine", "unit", "warmup", "run", "cold",
}

// otherNames are what a column is taken for if the table has none of that role's own name.
var otherNames = map[string]role{
	"day": dateColumn, "timestamp": dateColumn, "datetime": dateColumn,
	"gpu": hardwareColumn, "device": hardwareColumn,
	"buildid": buildColumn, "buildnumber": buildColumn,
	"benchmark": configColumn,
	"units":     unitColumn,
	"commitsha": commitColumn,
	"sha":       commitColumn, "gitsha": commitColumn, "gitcommit": commitColumn, "commithash": commitColumn,
	"commitid": commitColumn, "githash": commitColumn, "revision": commitColumn,
	"ref": branchColumn, "gitref": branchColumn, "refname": branchColumn, "githubref": branchColumn,
	"gitbranch": branchColumn, "branchname": branchColumn, "headbranch": branchColumn, "sourcebranch": branchColumn,
	"runid": runColumn,
}

const maxColumns = 1000

// columnName normalises a header: "TTFT (ms)" and "ttftMs" both become ttft_ms.
// A name that is already plain, or that has a slash as in B/op, stays as it is.
func columnName(header string) string {
	header = strings.TrimSpace(strings.TrimPrefix(header, "\ufeff"))
	isPlain := header == strings.ToLower(header) && !strings.ContainsAny(header, " \t\n\u00a0([#*:")
	if isPlain || strings.Contains(header, "/") {
		return header
	}
	return quantity.Fold(header)
}

var withoutBreaks = strings.NewReplacer("_", "", "-", "")

// roleOf says what a column is for, and whether that is the role's own name.
func roleOf(name string) (r role, known, own bool) {
	name = withoutBreaks.Replace(name)
	if at := slices.Index(roleNames[:], name); at >= 0 {
		return role(at), true, true
	}
	r, known = otherNames[name]
	return r, known, false
}

// isUndatedHeader is isHeader for a file that is known to be a result, and so needs only to name a metric.
func isUndatedHeader(cells []string) bool {
	namesMetric := func(cell string) bool { return meaning.IsMetric(columnName(cell)) }
	return isHeader(cells) || slices.ContainsFunc(cells, namesMetric)
}

// isHeader reports whether cells name the columns of a result table, or nearly do.
func isHeader(cells []string) bool {
	var has [roleCount]bool
	var names []string
	hasTimestamp := false // which logs and monitors have too
	for _, cell := range cells[:min(len(cells), maxColumns)] {
		name := columnName(cell)
		names = append(names, name)
		if r, known, own := roleOf(name); known && !own && r == dateColumn {
			hasTimestamp = true
		} else if known {
			has[r] = true
		}
	}
	saysWhatRan := has[modelColumn] || has[configColumn] || has[metricColumn]
	dated := has[dateColumn] || hasTimestamp && saysWhatRan
	switch {
	case slices.Contains(names, "pointer"):
		return false // one of plumbline's own exports
	case has[metricColumn] && has[valueColumn],
		has[runColumn] && slices.Contains(names, ttftName),
		has[modelColumn] && has[configColumn],
		saysWhatRan && (dated || has[runColumn]):
		return true
	}
	return dated && slices.ContainsFunc(names, meaning.IsMetric)
}
