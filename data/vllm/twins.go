package vllm

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/words"
)

// separateTwins extends the keys of twins, which are cases that share an identity and a load,
// with the settings in which they differ, or failing that with their order.
func separateTwins(cases []*baseline.Case) {
	type sharedLoad struct{ test, key, load string }
	byLoad := map[sharedLoad][]target{}
	for _, c := range cases {
		for i, load := range c.Loads {
			shared := sharedLoad{c.Test, c.Key, load.Key}
			byLoad[shared] = append(byLoad[shared], target{c: c, index: i})
		}
	}
	type extendedKey struct{ test, key, suffix string }
	seen := map[extendedKey]int{}
	for _, c := range cases {
		differences := map[string]bool{}
		hasTwin := false
		for i, load := range c.Loads {
			for _, twin := range byLoad[sharedLoad{c.Test, c.Key, load.Key}] {
				if twin.c == c {
					continue
				}
				hasTwin = true
				changes := model.DiffSettings(twin.c.Setup.LoadSettings(twin.index), c.Setup.LoadSettings(i))
				for _, change := range changes {
					differences[change.Key+"="+change.New] = true
				}
			}
		}
		if !hasTwin {
			continue
		}
		suffix := strings.Join(slices.Sorted(maps.Keys(differences)), " ")
		extended := extendedKey{c.Test, c.Key, suffix}
		seen[extended]++
		if seen[extended] > 1 {
			suffix = words.Join(" ", suffix, "#"+strconv.Itoa(seen[extended]))
		}
		c.Key = words.Join(" ", c.Key, suffix)
		c.Label.Detail = words.Join(" ", c.Label.Detail, suffix)
	}
}
