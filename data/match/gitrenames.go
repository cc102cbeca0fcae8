package match

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/model"
)

// RenamesInGit returns the renames that the latest changes to the baseline files show, and that nobody has answered:
// a case went, and one with the same numbers and workload came in its place.
func (r Request) RenamesInGit(ctx context.Context) []model.Rename {
	const latestCommits = 30
	places := r.baselinePlaces()
	if len(places) == 0 || paths.WorkTree(".") == "" {
		return nil
	}
	commits, uncommitted := git.Rewordings(places, latestCommits)
	var changes [][2]string
	if uncommitted {
		changes = append(changes, [2]string{"HEAD", "."})
	}
	for _, commit := range commits {
		changes = append(changes, [2]string{commit + "^", commit})
	}
	found := make([][]model.Rename, len(changes))
	_ = parallel.For(ctx, len(changes), func(_, i int) { // the plan that follows sees a cancellation too
		// A revision that cannot be read shows no rename, and the user is asked instead.
		if compared, err := r.Sides().ReadRevisions(changes[i][0], changes[i][1]); err == nil {
			found[i] = renamesBetween(contentsOf(compared.Old), contentsOf(compared.New))
		}
	})
	return slices.DeleteFunc(slices.Concat(found...), r.Config.Aliases.Renames.Answers)
}

// contents spells, for each case, all that a rename leaves as it is. It is "" for a case without a known number.
type contents map[model.Name]string

func contentsOf(documents []*baseline.Document) contents {
	numbers := map[model.Name][]string{}
	for _, c := range baseline.CasesOf(documents) {
		own, served := numbers[c.Name()], c.ModelID
		if served == c.Test {
			served = "" // it changes with the name
		}
		for _, n := range c.Numbers {
			if n.Value.Known {
				own = append(own, fmt.Sprintln(served, n.Bucket, n.Metric, n.Element, n.Value, n.Workload()))
			}
		}
		numbers[c.Name()] = own
	}
	all := contents{}
	for name, own := range numbers {
		all[name] = strings.Join(slices.Sorted(slices.Values(own)), "")
	}
	return all
}

func (c contents) hasTest(test string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c)), func(name model.Name) bool { return name.Test == test })
}

// beyond returns the names with numbers that the other side lacks, by their content.
func (c contents) beyond(other contents) map[string][]model.Name {
	names := map[string][]model.Name{}
	for name, content := range c {
		if _, isShared := other[name]; !isShared && content != "" {
			names[content] = append(names[content], name)
		}
	}
	return names
}

// renamesBetween pairs a case that went with one that came, if neither has another match.
// Where a test went altogether, its cases make one rename.
func renamesBetween(before, after contents) []model.Rename {
	var renames []model.Rename
	gone, came := before.beyond(after), after.beyond(before)
	for _, content := range sortedKeys(gone) {
		for _, old := range gone[content] {
			successors := sharingAPart(came[content], old)
			if len(successors) != 1 || len(sharingAPart(gone[content], successors[0])) != 1 {
				continue
			}
			rename := model.Rename{Old: old, New: successors[0]}
			if !after.hasTest(rename.Old.Test) && !before.hasTest(rename.New.Test) {
				rename.Old.Case, rename.New.Case = "", ""
			}
			if !slices.Contains(renames, rename) {
				renames = append(renames, rename)
			}
		}
	}
	return renames
}

// sharingAPart picks the names with the same test as one, or the same case.
func sharingAPart(names []model.Name, one model.Name) []model.Name {
	return model.Where(names, func(name model.Name) bool { return name.Test == one.Test || name.Case == one.Case })
}
