package review

import (
	"slices"

	"plumbline/model"
)

// Concerns reports whether some answers would change the review's evidence, or settle one of its questions.
func (r *Review) Concerns(answers model.Renames) bool {
	parted := model.Renames{Same: answers.Different}
	changes := func(row *model.Row) bool {
		isJoined := func(name model.Name) bool { return slices.Contains(row.OtherNames, name) }
		isApart := func(name model.Name) bool { return !isJoined(name) }
		return slices.ContainsFunc(answers.Others(row.Name()), isApart) ||
			slices.ContainsFunc(parted.Others(row.Name()), isJoined)
	}
	return slices.ContainsFunc(r.Questions, answers.Answers) || slices.ContainsFunc(r.Rows(), changes)
}

// NewRenames lists the pairs of names that this review is the first to take for one test.
// A pair has no Case where a whole test was renamed.
func (r *Review) NewRenames() [][2]model.Name {
	pairs := slices.Clone(r.EarlierRenames)
	for _, row := range r.Rows() {
		for _, other := range row.OtherNames {
			own := row.Name()
			if own.Case == other.Case {
				own.Case, other.Case = "", ""
			}
			pair, reversed := [2]model.Name{own, other}, [2]model.Name{other, own}
			if !slices.Contains(pairs, pair) && !slices.Contains(pairs, reversed) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs[len(r.EarlierRenames):]
}
