package review

import "plumbline/model"

// Outside is a number that a review's pull request weakens, other than as the review decided:
// by a hand edit, by an earlier review that is not merged, or because the review began from an older number.
type Outside struct {
	model.BaselineRef
	Model    string
	Old, New model.Number // at the git base, and once the review is applied
	Row      *model.Row   // nil if the review has none for it
}

// Weakened reports whether the number itself is weaker or gone, and not only its gate switched off.
func (o Outside) Weakened() bool { return o.Old != o.New }
