package results

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// keepBranch leaves the runs of the branch that counts, and those that name none.
// It warns of the rest, unless the configuration chose a branch that has runs.
func keepBranch(cohorts []*Cohort, configured string) ([]*Cohort, []model.Warning, error) {
	firstRuns := map[string]int64{} // by branch
	for _, cohort := range cohorts {
		branch := cohort.origin.branch
		if first, seen := firstRuns[branch]; branch != "" && (!seen || cohort.At < first) {
			firstRuns[branch] = cohort.At
		}
	}
	wanted, err := chooseBranch(slices.Sorted(maps.Keys(firstRuns)), configured)
	if err != nil {
		return nil, nil, err
	}
	var others, files []string
	cohorts = slices.DeleteFunc(cohorts, func(cohort *Cohort) bool {
		branch := cohort.origin.branch
		becameMain := configured == "" && branch == "master" && cohort.At < firstRuns["main"]
		if branch == "" || branch == wanted || becameMain {
			return false
		}
		others, files = append(others, branch), append(files, cohort.File)
		return true
	})
	if _, hasRuns := firstRuns[wanted]; len(others) == 0 || configured != "" && hasRuns {
		return cohorts, nil, nil
	}
	const unused = "only the branch %s counts, so the runs of %s are not used; " +
		"[git] branch in plumbline.toml says which counts"
	message := fmt.Sprintf(unused, wanted, words.Some(model.SortedSet(others), 4, ", "))
	return cohorts, []model.Warning{{File: slices.Min(files), Message: message}}, nil
}

func chooseBranch(branches []string, configured string) (string, error) {
	switch {
	case configured != "":
		return branchName(configured), nil
	case slices.Contains(branches, "main"):
		return "main", nil
	case slices.Contains(branches, "master"):
		return "master", nil
	case len(branches) > 1:
		const several = "the results are of several branches (%s), and none is main or master; " +
			`say which counts in plumbline.toml: [git] branch = "NAME"`
		return "", fmt.Errorf(several, words.Some(branches, 4, ", "))
	}
	return strings.Join(branches, ""), nil // the only one, if any
}
