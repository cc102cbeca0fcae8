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
