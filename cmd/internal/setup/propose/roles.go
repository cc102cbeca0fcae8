package propose

import (
	"slices"
	"strings"

	"plumbline/data/pattern"
	"plumbline/model/quantity"
)

// reading is one way to name the numbers of one shape.
type reading struct {
	known   *Known
	leaves  []leaf
	columns []*column
	ignore  []string
	// metric stands in where the file names none.
	metric string
	// measured is how many of the numbers surely have a metric's name.
	measured int
}

func (r *reading) mayBeMetric(name string) bool {
	return r.known.IsMetric(name) || looseMetricWords.inName(name) && !isSetting(name)
}

// newReading finds where the metric is named, and keeps the numbers that are values of one. It is nil without any.
func newReading(leaves []leaf, known *Known) *reading {
	r := &reading{known: known, leaves: leaves, columns: columnsOf(leaves)}
	last := r.columns[len(r.columns)-1]
	namesOwnMetric := func(key string) bool { return r.mayBeMetric(key) && !valueWords.isName(key) }
	metric := r.metricAbove()
	isSurer := metric != nil && (pattern.Metric == metric.label || last.any(valueWords.isName))
	if last.any(namesOwnMetric) && !isSurer || metric == nil && last.any(r.mayBeMetric) {
		return r.withMetricsLast(last)
	}
	values := slices.DeleteFunc(slices.Clone(last.names), isSetting)
	if len(values) == 0 {
		return nil
	}
	if metric == nil {
		return r.withoutMetric(values)
	}
	value := values[max(0, slices.IndexFunc(values, valueWords.isName))]
	r.keep(func(key string) bool { return key == value })
	for _, c := range r.columns {
		if c.depth == metric.depth && c.field == metric.field {
			r.setMetric(c)
		}
	}
	return r
}

func (r *reading) withMetricsLast(last *column) *reading {
	isMetric := map[string]bool{}
	for _, key := range last.names {
		isMetric[key] = r.mayBeMetric(key)
		if !isMetric[key] && isSetting(key) {
			r.ignore = append(r.ignore, key)
		}
	}
	r.keep(func(key string) bool { return isMetric[key] })
	r.setMetric(r.columns[len(r.columns)-1])
	return r
}

// withoutMetric reads a file that has one number for each benchmark, and does not say what of.
func (r *reading) withoutMetric(keys []string) *reading {
	r.metric = "value"
	if len(r.known.spelled) == 1 {
		r.metric = r.known.spelled[0]
	}
	at := slices.IndexFunc(keys, valueWords.isName)
	if way := r.leaves[0]; at < 0 && (len(way) == 1 || way[len(way)-2].element == nil) {
		r.columns[len(r.columns)-1].role = pattern.Config
		return r
	}
	r.keep(func(key string) bool { return key == keys[max(0, at)] })
	return r
}

func (r *reading) keep(isWanted func(key string) bool) {
	r.leaves = slices.DeleteFunc(slices.Clone(r.leaves), func(l leaf) bool { return !isWanted(l.last()) })
	r.columns = columnsOf(r.leaves)
}

func (r *reading) setMetric(c *column) {
	c.role = pattern.Metric
	r.measured = int(c.share(r.known.IsMetric) * float64(len(r.leaves)))
}

// metricAbove returns the column above the numbers' own keys that names metrics. Of several it takes
// the one with the shortest names, since a test's name often holds its metric's.
func (r *reading) metricAbove() *column {
	var best *column
	for _, c := range r.columns[:len(r.columns)-1] {
		if c.label == pattern.Metric {
			return c
		}
		namesMetrics := c.mostly(r.mayBeMetric) && !c.mostly(containerWords.isName)
		if namesMetrics && (best == nil || len(c.names[0]) < len(best.names[0])) {
			best = c
		}
	}
	return best
}

func (r *reading) has(role string) bool {
	holdsModel := func(c *column) bool { return c.splitAt != "" }
	return r.column(role) != nil || role == pattern.Model && slices.ContainsFunc(r.columns, holdsModel)
}

// split takes the first column in which some name is a model and a config, with a separator between them.
func (r *reading) split(separator string, fits func(caseName) bool) {
	for _, c := range r.free() {
		holdsBoth := func(name string) bool {
			modelID, config, _ := strings.Cut(name, separator)
			return fits(caseName{modelID, config})
		}
		allHaveIt := c.share(func(name string) bool { return strings.Contains(name, separator) }) == 1
		if !r.has(pattern.Model) && !r.has(pattern.Config) && allHaveIt && c.any(holdsBoth) {
			c.role = pattern.Config
			c.splitAt = separator
		}
	}
}

func (r *reading) column(role string) *column {
	if at := slices.IndexFunc(r.columns, func(c *column) bool { return c.role == role }); at >= 0 {
		return r.columns[at]
	}
	return nil
}

// free lists the columns above the numbers' own keys that have no role yet.
func (r *reading) free() []*column {
	above := slices.Clone(r.columns[:len(r.columns)-1])
	return slices.DeleteFunc(above, func(c *column) bool { return c.role != "" || len(c.names) == 0 })
}

// give hands a role that nothing has yet to the free column that scores best, if any scores.
func (r *reading) give(role string, score func(*column) float64) {
	var best *column
	for _, c := range r.free() {
		if score(c) > 0 && (best == nil || score(c) > score(best)) {
			best = c
		}
	}
	if best != nil && !r.has(role) {
		best.role = role
	}
}

func (r *reading) giveFirst(role string, fits func(*column) bool) {
	if at := slices.IndexFunc(r.free(), fits); at >= 0 && !r.has(role) {
		r.free()[at].role = role
	}
}

// nameByResults gives each column the role in which the results use its names.
func (r *reading) nameByResults() {
	among := func(set map[string]bool) func(*column) float64 {
		return func(c *column) float64 { return c.share(func(name string) bool { return set[name] }) }
	}
	r.give(pattern.Config, among(r.known.configs))
	r.give(pattern.Model, among(r.known.models))
	for _, separator := range []string{"::", "/", ".", ":", " ", "-", "_"} {
		r.split(separator, func(name caseName) bool { return r.known.cases[name] != nil })
	}
	r.give(pattern.Hardware, func(c *column) float64 { return c.share(r.known.isHardware) })
	if !r.has(pattern.Config) {
		for _, c := range r.free() {
			if c.field != "" && c.any(func(name string) bool { return r.known.configWords[c.capture()+"="+name] }) {
				c.role = c.capture()
			} else if among(r.known.configWords)(c) > 0 {
				c.role = pattern.Config
			}
		}
	}
	r.giveFirst(pattern.Hardware, isHardwareColumn)
	r.giveFirst(pattern.Model, isModelColumn)
	r.tellApart()
}

func isModelColumn(c *column) bool { return modelWords.inName(c.label) }

func isHardwareColumn(c *column) bool {
	return hardwareWords.inName(c.label) || c.mostly(LooksLikeHardware)
}

// nameByShape gives each column the role that its label, its names or its place suggests.
func (r *reading) nameByShape() {
	r.giveFirst(pattern.Hardware, isHardwareColumn)
	r.giveFirst(pattern.Model, isModelColumn)
	r.split("::", func(name caseName) bool { return strings.HasSuffix(name.model, ".py") }) // as pytest names a test
	for _, c := range r.free() {
		if isWorkload(c.field) {
			c.role = c.capture()
		}
	}
	r.giveFirst(pattern.Config, func(c *column) bool {
		return c.field != "" && configWords.isName(c.field) && (!r.has(pattern.Model) || r.tellsApart(c))
	})
	keys := slices.DeleteFunc(r.free(), func(c *column) bool { return c.field != "" || c.isStructure() })
	hasWorkload := slices.ContainsFunc(r.columns, func(c *column) bool { return isWorkload(c.field) })
	for i, c := range keys {
		c.role = pattern.Config
		if i == 0 && !r.has(pattern.Model) && (len(keys) > 1 || hasWorkload) {
			c.role = pattern.Model
		}
	}
	r.tellApart()
}

// isStructure is true of keys such as "targets" and "perf".
func (c *column) isStructure() bool { return c.share(containerWords.isName) == 1 }

// tellApart adds to the config each key that may be a name, and each field without which two numbers would have one.
func (r *reading) tellApart() {
	for _, c := range r.free() {
		switch {
		case !r.tellsApart(c) && (c.field != "" || c.isStructure()):
		case isWorkload(c.field):
			c.role = c.capture()
		default:
			c.role = pattern.Config
		}
	}
}

func (r *reading) tellsApart(extra *column) bool {
	textByName := map[string]string{}
	for i, text := range extra.texts {
		name := ""
		for _, c := range r.columns {
			if c.role != "" {
				name += c.texts[i] + "\x00"
			}
		}
		if other, seen := textByName[name]; seen && other != text {
			return true
		}
		textByName[name] = text
	}
	return false
}

// capture is the name under which a field joins the config.
func (c *column) capture() string { return strings.Join(quantity.Words(c.field), "_") }

func (c *column) template() string {
	if c.splitAt != "" {
		return "{" + pattern.Model + "}" + pattern.Escape(c.splitAt) + "{" + c.role + "}"
	}
	return "{" + c.role + "}"
}

// pattern spells the reading.
func (r *reading) pattern() string {
	segments := make([]string, len(r.leaves[0]))
	fields := make([][]string, len(segments))
	for _, c := range r.columns {
		switch {
		case c.field != "" && c.role != "":
			fields[c.depth] = append(fields[c.depth], pattern.Escape(c.field)+"="+c.template())
		case c.field != "":
		case c.role != "":
			segments[c.depth] = c.template()
		case len(c.names) == 1:
			segments[c.depth] = pattern.Escape(c.names[0])
		default:
			segments[c.depth] = "*"
		}
	}
	for depth, first := range r.leaves[0] {
		if first.element != nil {
			segments[depth] = "[" + strings.Join(fields[depth], ",") + "]"
		}
	}
	return strings.Join(segments, "/")
}
