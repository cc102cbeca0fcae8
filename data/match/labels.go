package match

import (
	"maps"
	"slices"

	"plumbline/model"
)

// label is one thing in which some runs differ.
type label struct {
	name   string   // "" for their files
	values []string // one for each run; "" where it has none
	// setting means that a difference makes runs unlike, whatever they measured.
	setting bool
	// mayAdvance means that a change for good is no cause, or is reported as drift.
	mayAdvance bool
	// varies means that the requests within one run differ in it.
	varies bool
}

// labelSet collects the labels of some runs.
type labelSet struct {
	runs   []*model.Run
	byName map[string]*label
}

// labelsOf returns what could split the runs into groups, in order of name, and their files last.
func labelsOf(runs []*model.Run, kinds *fileKinds, isResult, isIgnored func(name string) bool) []*label {
	set := labelSet{runs: runs, byName: map[string]*label{}}
	set.addColumns(isResult)
	set.addSettings()
	var labels []*label
	for _, name := range sortedKeys(set.byName) {
		if !isIgnored(name) {
			labels = append(labels, set.byName[name])
		}
	}
	if set.filesMaySplit() && kinds.differ() {
		labels = append(labels, set.ofFiles(kinds.of), set.ofFiles(kinds.undatedName))
	}
	return slices.DeleteFunc(labels, func(l *label) bool {
		differs := slices.ContainsFunc(l.values, func(value string) bool { return value != l.values[0] })
		return !l.varies && (!differs || l.onlyAdvances(runs))
	})
}

// onlyAdvances is true of a label that may advance, changes only between days, and never comes back, as the name of a
// night's file does. It splits no metric's runs, which saves grouping them for each.
func (l *label) onlyAdvances(runs []*model.Run) bool {
	if !l.mayAdvance || l.setting {
		return false
	}
	left := make([]string, 0, len(runs))
	for i, run := range runs[1:] {
		if run.At < runs[i].At {
			return false
		}
		if l.values[i+1] != l.values[i] {
			if run.Build.Date == runs[i].Build.Date {
				return false
			}
			left = append(left, l.values[i])
		}
	}
	left = append(left, l.values[len(runs)-1])
	slices.Sort(left)
	stretches := len(left)
	return len(slices.Compact(left)) == stretches
}

// named returns a label, which is made on first sight.
func (s labelSet) named(name string) (l *label, isNew bool) {
	if l := s.byName[name]; l != nil {
		return l, false
	}
	s.byName[name] = &label{name: name, values: make([]string, len(s.runs))}
	return s.byName[name], true
}

// addColumns takes the runs' branches, and their columns but for those that are results themselves.
func (s labelSet) addColumns(isResult func(name string) bool) {
	if !s.columnsMayDiffer() {
		return
	}
	results := map[string]bool{}
	for i, run := range s.runs {
		if run.Branch != "" {
			branch, _ := s.named("branch")
			branch.values[i] = run.Branch
			branch.mayAdvance = true
		}
		if run.Labels == nil {
			continue
		}
		for _, column := range run.Labels.Columns {
			l, isNew := s.named(column.Name)
			if isNew {
				l.setting = model.NamesSetting(column.Name)
				l.mayAdvance = column.Measured
				results[column.Name] = column.Measured && isResult(column.Name)
			}
			l.values[i] = run.Labels.Value(column)
			l.varies = l.varies || column.Varies
		}
	}
	maps.DeleteFunc(s.byName, func(name string, _ *label) bool { return results[name] })
}

// columnsMayDiffer is false where every run says the same, as those of one Go package on one machine do.
func (s labelSet) columnsMayDiffer() bool {
	for i, run := range s.runs {
		previous := s.runs[max(i-1, 0)]
		isKnown := i > 0 && run.Labels == previous.Labels
		if run.Branch != previous.Branch || !isKnown && !run.Labels.IsSteadyAs(previous.Labels) {
			return true
		}
	}
	return false
}

// addSettings takes what a harness recorded of its own settings.
func (s labelSet) addSettings() {
	if !s.settingsDiffer() {
		return
	}
	for i, run := range s.runs {
		if run.Settings == nil {
			continue
		}
		for name, value := range run.Settings.Values {
			l, isNew := s.named(name)
			l.values[i] = value
			l.mayAdvance = l.mayAdvance || isNew
		}
	}
}

// settingsDiffer allows for each of the workers that read the runs having its own copy of equal settings.
func (s labelSet) settingsDiffer() bool {
	const mostCopies = 64
	var copies []*model.Settings
	for _, run := range s.runs {
		first := s.runs[0].Settings
		if run.Settings == first || slices.Contains(copies, run.Settings) {
			continue
		}
		if first == nil || run.Settings == nil || !maps.Equal(first.Values, run.Settings.Values) {
			return true
		}
		if len(copies) < mostCopies {
			copies = append(copies, run.Settings)
		}
	}
	return false
}

// filesMaySplit is false of a harness that writes one file a night, whose many names would be slow to compare.
func (s labelSet) filesMaySplit() bool {
	for i, run := range s.runs {
		if run.Repeated || i > 0 && run.Build.Date == s.runs[i-1].Build.Date {
			return true
		}
	}
	return false
}

func (s labelSet) ofFiles(group func(file string) string) *label {
	files := &label{values: make([]string, len(s.runs)), mayAdvance: true}
	for i, run := range s.runs {
		if i > 0 && run.File == s.runs[i-1].File {
			files.values[i] = files.values[i-1]
		} else {
			files.values[i] = group(run.File)
		}
	}
	return files
}
