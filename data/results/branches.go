package results

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

// branches holds the time of each branch's first run.
type branches map[string]int64

func branchesOf(results []*Result) branches {
	found := branches{}
	for _, result := range results {
		if first, seen := found[result.Branch]; result.Branch != "" && (!seen || result.At < first) {
			found[result.Branch] = result.At
		}
	}
	return found
}

func (b branches) has(name string) bool {
	_, seen := b[name]
	return seen
}

func (b branches) String() string { return words.Some(slices.Sorted(maps.Keys(b)), 4, ", ") }

func (b branches) choose() (string, error) {
	for _, usual := range []string{"main", "master"} {
		if b.has(usual) {
			return usual, nil
		}
	}
	if len(b) > 1 {
		const several = "the results are of several branches (%s), and none is main or master; " +
			`say which counts in plumbline.toml: [git] branch = "NAME"`
		return "", fmt.Errorf(several, b)
	}
	return b.String(), nil
}

// keepBranch leaves the runs of the branch that counts, and those that name none.
// It warns of the rest, unless the configuration chose a branch that has runs.
func keepBranch(results []*Result, configured string) ([]*Result, []model.Warning, error) {
	all := branchesOf(results)
	if len(all) == 0 {
		return results, nil, nil
	}
	wanted := branchName(configured)
	renamed := int64(math.MinInt64) // before this time, main was called master
	if configured == "" {
		var err error
		if wanted, err = all.choose(); err != nil {
			return nil, nil, err
		}
		if wanted == "main" {
			renamed = all[wanted]
		}
	}
	others := branches{}
	file := ""
	results = slices.DeleteFunc(results, func(r *Result) bool {
		if r.Branch == "" || r.Branch == wanted || r.Branch == "master" && r.At < renamed {
			return false
		}
		others[r.Branch] = r.At
		if file == "" || r.File < file {
			file = r.File
		}
		return true
	})
	if len(others) == 0 || configured != "" && all.has(wanted) {
		return results, nil, nil
	}
	const unused = "only the branch %s counts, so the runs of %s are not used; " +
		"[git] branch in plumbline.toml says which counts"
	return results, []model.Warning{{File: file, Message: fmt.Sprintf(unused, wanted, others)}}, nil
}
