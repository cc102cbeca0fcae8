package asv

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// suiteFile names the benchmarks' parameters and units, which a result does not.
const suiteFile = "benchmarks.json"

// suite is what that file says.
type suite struct {
	byName map[string]jsontree.Value
	err    error
}

func isSuite(file jsontree.Value) bool {
	for name, first := range file.Members() {
		if name.Text() != "version" { // which asv sorts among the benchmarks
			return first.Has("param_names", "unit")
		}
	}
	return false
}

// suiteFor reads the file above a result's folder, where asv keeps it, or else beside the result, where record does.
func suiteFor(f *results.File) (*suite, error) {
	folder := filepath.Dir(f.Path())
	found := results.Shared(f, results.Key{[]byte(folder)}, func() *suite {
		file, err := jsontree.ParseFile(filepath.Join(folder, suiteFile))
		if errors.Is(err, fs.ErrNotExist) {
			file, err = jsontree.ParseFile(filepath.Join(folder, "..", suiteFile))
		}
		s := &suite{byName: map[string]jsontree.Value{}, err: err}
		for name, about := range file.Members() {
			s.byName[name.Text()] = about
		}
		return s
	})
	switch {
	case errors.Is(found.err, fs.ErrNotExist):
		f.Warn("no " + suiteFile + " is beside or above it, so its parameters have no names; keep or record that too")
	case found.err != nil:
		return nil, fmt.Errorf("its %s cannot be read: %w; fetch that again", suiteFile, found.err)
	}
	return found, nil
}

// benchmark is what is known of one, whichever commit it ran on.
type benchmark struct {
	class, method string
	kind          string // as "time", "peakmemory" or "track"
	unit          string
	parameters    []jsontree.Value // their names
}

// kinds are by the start of a method's name, for a benchmark that the suite no longer has.
var kinds = []struct {
	prefix *regexp.Regexp
	kind   string
}{
	{regexp.MustCompile(`^(time_|timeraw_|Time)`), "time"},
	{regexp.MustCompile(`^(mem_|Mem)`), "memory"},
	{regexp.MustCompile(`^(peakmem_|PeakMem)`), "peakmemory"},
}

func (s *suite) describe(name string) benchmark {
	about := s.byName[name]
	dot := strings.LastIndexByte(name, '.')
	b := benchmark{
		class:      name[:max(dot, 0)],
		method:     name[dot+1:],
		kind:       about.Get("type").Text(),
		unit:       about.Get("unit").Trimmed(),
		parameters: about.Get("param_names").Elements(),
	}
	for _, known := range kinds {
		if b.kind == "" && known.prefix.MatchString(b.method) {
			b.kind = known.kind
		}
	}
	return b
}

// configs spells each combination of the parameters, with the last changing fastest, as "time_sort n=10 kind=list".
func (b benchmark) configs(params jsontree.Value) ([]string, error) {
	configs := []string{b.method}
	for i, values := range params.Elements() {
		name := fmt.Sprint("param", i+1) // as asv calls it
		if len(b.parameters) == params.Len() {
			name = b.parameters[i].Text()
		}
		if len(configs)*values.Len() > results.MaxRows {
			return nil, results.ErrTooManyRows
		}
		var longer []string
		for _, config := range configs {
			for _, value := range values.Elements() {
				longer = append(longer, config+" "+name+"="+spell(value.Text()))
			}
		}
		configs = longer
	}
	return configs, nil
}

var (
	pythonText = regexp.MustCompile(`^u?'(.*)'$`)
	address    = regexp.MustCompile(` at 0x[0-9a-fA-F]+`)
)

// spell takes the quotes off a Python value, and an object's address, which differs in every run.
func spell(value string) string {
	return pythonText.ReplaceAllString(address.ReplaceAllString(value, ""), "$1")
}

// metrics are those of asv's own kinds of benchmark. A time is the median of its samples.
var metrics = map[string]string{"time": "time_s", "memory": "memory_bytes", "peakmemory": "peak_memory_bytes"}

func isTracked(metric string) bool {
	return metric != metrics["time"] && metric != metrics["peakmemory"]
}

// reading names a tracked value after its unit. Times and sizes are converted, and are better lower.
func (b benchmark) reading(value float64) results.Reading {
	if metric, isOwn := metrics[b.kind]; isOwn {
		return results.Reading{Metric: metric, Value: value}
	}
	if seconds, isTime := results.TimeIn(value, b.unit, "s"); isTime {
		return results.Reading{Metric: metrics["time"], Value: seconds}
	}
	if slices.Contains([]string{"", "unit"}, b.unit) { // asv's default
		return results.Reading{Metric: "value", Value: value}
	}
	reading := results.ReadingByUnit(value, b.unit)
	if unit, _ := quantity.ReadUnit(b.unit); unit.IsSize() {
		reading.Better = model.Lower
	}
	return reading
}
