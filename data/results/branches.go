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

func branchesOf(cohorts []*Cohort) branches {
	found := branches{}
	for _, cohort := range cohorts {
		branch := cohort.origin.branch
		if first, seen := found[branch]; branch != "" && (!seen || cohort.At < first) {
			found[branch] = cohort.At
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
func keepBranch(cohorts []*Cohort, configured string) ([]*Cohort, []model.Warning, error) {
	all := branchesOf(cohorts)
	if len(all) == 0 {
		return cohorts, nil, nil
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
	cohorts = slices.DeleteFunc(cohorts, func(cohort *Cohort) bool {
		branch := cohort.origin.branch
		if branch == "" || branch == wanted || branch == "master" && cohort.At < renamed {
			return false
		}
		others[branch] = cohort.At
		if file == "" || cohort.File < file {
			file = cohort.File
		}
		return true
	})
	if len(others) == 0 || configured != "" && all.has(wanted) {
		return cohorts, nil, nil
	}
	const unused = "only the branch %s counts, so the runs of %s are not used; " +
		"[git] branch in plumbline.toml says which counts"
	return cohorts, []model.Warning{{File: file, Message: fmt.Sprintf(unused, wanted, others)}}, nil
}
