package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Settings are a run's or a case's options, flattened to dotted keys.
// Runs with equal settings usually share one *Settings, which makes comparing them free.
type Settings struct {
	Values map[string]string
	// Partial settings say nothing about the keys that they lack.
	Partial bool
	// StandIns maps a key under which runs record a temporary path to the key here that it stands for.
	StandIns map[string]string
}

// SettingChange is one key that differs. An empty side means that the key is not set.
type SettingChange struct {
	Key string `json:"key"`
	Old string `json:"old"`
	New string `json:"new"`
}

// String spells the change as "key: old → new".
func (c SettingChange) String() string {
	return fmt.Sprintf("%s: %s → %s", c.Key, orUnset(c.Old), orUnset(c.New))
}

func orUnset(value string) string {
	const longest = 60
	if value == "" {
		return "(unset)"
	}
	if letters := []rune(value); len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return value
}

// DiffSettings lists the keys that differ, in order.
func DiffSettings(old, new *Settings) []SettingChange {
	if old == new || old == nil || new == nil || maps.Equal(old.Values, new.Values) {
		return nil
	}
	var changes []SettingChange
	for key, was := range old.Values {
		if now, set := new.Values[key]; now != was && (set || !new.Partial) {
			changes = append(changes, SettingChange{Key: key, Old: was, New: now})
		}
	}
	for key, now := range new.Values {
		if _, set := old.Values[key]; !set && !old.Partial {
			changes = append(changes, SettingChange{Key: key, New: now})
		}
	}
	slices.SortFunc(changes, func(a, b SettingChange) int { return strings.Compare(a.Key, b.Key) })
	return changes
}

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
