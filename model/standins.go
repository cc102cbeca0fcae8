package model

import (
	"slices"
	"strings"
)

// Compare is DiffSettings for two records of a case whose file has these settings, which may be nil.
// Where a run recorded a temporary path in place of a setting, that setting cannot be compared.
func (s *Settings) Compare(old, new *Settings) []SettingChange {
	changes := DiffSettings(old, new)
	if s == nil || len(changes) == 0 {
		return changes
	}
	for recorded, inFile := range s.StandIns {
		if old.Values[recorded] == "" && new.Values[recorded] == "" {
			continue
		}
		changes = slices.DeleteFunc(changes, func(c SettingChange) bool {
			return c.Key == recorded || c.Key == inFile || strings.HasPrefix(c.Key, inFile+".")
		})
	}
	return changes
}

// withoutTemporaryPaths removes the drift of each setting that is a new path on most days, as a temporary file's is.
// It serves where no baseline file says which settings those are.
func withoutTemporaryPaths(drift []Drift, days int) []Drift {
	const fewestPaths = 2
	isMove := func(d Drift) bool {
		return strings.HasPrefix(d.Old, "/") && strings.HasPrefix(d.New, "/")
	}
	paths := map[string]map[string]bool{}
	for _, d := range drift {
		if isMove(d) {
			if paths[d.Key] == nil {
				paths[d.Key] = map[string]bool{d.Old: true}
			}
			paths[d.Key][d.New] = true
		}
	}
	return slices.DeleteFunc(drift, func(d Drift) bool {
		return isMove(d) && len(paths[d.Key]) > max(fewestPaths, days/2)
	})
}
