// Package propose suggests a [[layout]] for a file, from its shape and from the names that the results use.
// It reads no file, and its caller must check that a suggestion reads.
package propose

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/pattern"
	"plumbline/data/results"
	"plumbline/model/names"
)

// Suggestion is one [[layout]] for one file.
type Suggestion struct {
	config.Layout
	// Vague means that only its metrics tie it to the results, so that a match confirms little.
	Vague bool
	// PathModel is the model that the file's path suggests, where Set has the results' instead.
	PathModel string
}

// Layouts returns the suggestions for a file, which is named as the configuration would name it, the likeliest first.
// There are none unless it is thought to hold baselines already, or enough of its numbers are metrics.
func Layouts(file string, root *baseline.Node, known *Known, likeBaselines bool) []Suggestion {
	shapes := leavesByShape(root)
	if !suggestsBaselines(shapes, known, likeBaselines) {
		return nil
	}
	var all []Suggestion
	if len(known.cases) > 0 {
		all = suggest(file, shapes, known, (*reading).nameByResults)
	}
	// Names that fit no result mislead nameByResults, so a tie goes to the shape.
	return append(suggest(file, shapes, known, (*reading).nameByShape), all...)
}

func suggestsBaselines(shapes [][]leaf, known *Known, likeBaselines bool) bool {
	numbers, measured := 0, 0
	inResults := false
	for _, leaves := range shapes {
		numbers += len(leaves)
		r := newReading(leaves, known)
		if r == nil {
			continue
		}
		if likeBaselines {
			return true
		}
		measured += r.measured
		if c := r.column(pattern.Metric); c != nil && c.any(known.hasMetric) {
			inResults = true
		}
	}
	const fewest, oneIn = 2, 4
	return (inResults || measured >= fewest) && measured*oneIn >= numbers
}

// suggest gives a layout for all the shapes that take the same names from outside the file, then for the chief alone.
func suggest(file string, shapes [][]leaf, known *Known, name func(*reading)) []Suggestion {
	var readings []*reading
	for _, leaves := range shapes {
		if r := newReading(leaves, known); r != nil {
			name(r)
			readings = append(readings, r)
		}
	}
	slices.SortStableFunc(readings, func(a, b *reading) int {
		return cmp.Or(b.measured-a.measured, len(b.leaves)-len(a.leaves))
	})
	chief := readings[0].suggestion(file)
	whole := chief
	for _, r := range readings[1:] {
		if other := r.suggestion(file); r.measured > 0 && maps.Equal(other.Set, chief.Set) {
			whole.Numbers = slices.Concat(whole.Numbers, other.Numbers)
			whole.Ignore = slices.Compact(slices.Sorted(slices.Values(slices.Concat(whole.Ignore, other.Ignore))))
		}
	}
	if len(whole.Numbers) == 1 {
		return []Suggestion{chief}
	}
	return []Suggestion{whole, chief}
}

func (r *reading) suggestion(file string) Suggestion {
	s := Suggestion{Layout: config.Layout{Files: []string{file}, Numbers: []string{r.pattern()}, Ignore: r.ignore}}
	s.Set = map[string]string{pattern.Metric: r.metric}
	inPath := pathNames(file)
	modelsIn := func(name string) bool { return r.known.models[name] }
	s.Vague = !r.has(pattern.Model) && !r.namesConfig() && !slices.ContainsFunc(inPath, modelsIn)
	if !r.has(pattern.Hardware) {
		s.Set[pattern.Hardware] = first(inPath, func(name string) bool {
			return r.known.isHardware(name) || LooksLikeHardware(name) && !strings.ContainsAny(name, "_-")
		})
	}
	if !r.has(pattern.Model) {
		ownName := first(inPath[:min(2, len(inPath))], func(name string) bool {
			return !containerWords.isName(name) && name != s.Set[pattern.Hardware]
		})
		s.Set[pattern.Model] = first(inPath, modelsIn)
		if s.Set[pattern.Model] == "" {
			s.takeModel(r.modelOfResults(), ownName)
		}
	}
	if !r.namesConfig() {
		configsIn := func(name string) bool { return r.known.configs[name] }
		s.Set[pattern.Config] = cmp.Or(first(inPath, configsIn), r.configOfResults(s.Set[pattern.Model]))
	}
	maps.DeleteFunc(s.Set, func(_, name string) bool { return name == "" || name == results.DefaultName })
	return s
}

// takeModel prefers the results' model, unless both names have numbers and read as different things.
func (s *Suggestion) takeModel(ofResults, ofPath string) {
	const digits = "0123456789"
	bothNumbered := strings.ContainsAny(ofResults, digits) && strings.ContainsAny(ofPath, digits)
	if ofResults == "" || bothNumbered && names.New(ofResults).To(names.New(ofPath)) == names.Far {
		s.Set[pattern.Model] = ofPath
		return
	}
	s.Set[pattern.Model] = ofResults
	s.PathModel = ofPath
}

func (r *reading) namesConfig() bool {
	return slices.ContainsFunc(r.columns, func(c *column) bool {
		return !slices.Contains([]string{"", pattern.Model, pattern.Hardware, pattern.Metric}, c.role)
	})
}

// modelOfResults returns the one model whose results have the file's configs, or "".
func (r *reading) modelOfResults() string {
	inFile := map[string]bool{}
	for _, c := range r.columns {
		for _, name := range c.names {
			inFile[name] = inFile[name] || c.role == pattern.Config
			inFile[c.role+"="+name] = true
		}
	}
	return r.known.only(func(name caseName) string {
		lacks := func(word string) bool { return !inFile[word] }
		if r.namesConfig() && lacks(name.config) && slices.ContainsFunc(strings.Fields(name.config), lacks) {
			return ""
		}
		return name.model
	})
}

// configOfResults returns the one config that the file's models have results for, or "".
func (r *reading) configOfResults(modelID string) string {
	models := []string{cmp.Or(modelID, results.DefaultName)}
	if c := r.column(pattern.Model); c != nil {
		models = c.names
	}
	return r.known.only(func(name caseName) string {
		if !slices.Contains(models, name.model) {
			return ""
		}
		return name.config
	})
}

// pathNames lists a file's stem and then its folders, the nearest first.
func pathNames(file string) []string {
	parts := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	slices.Reverse(parts)
	return slices.DeleteFunc(parts, func(name string) bool { return name == ".." })
}

func first(parts []string, fits func(string) bool) string {
	if at := slices.IndexFunc(parts, fits); at >= 0 {
		return parts[at]
	}
	return ""
}
