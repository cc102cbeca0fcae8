package app

import "plumbline/data/git"

// Handover is what stands between a review that has been written and `plumbline pr`.
type Handover struct {
	InRepository bool
	// NewBranch is "" unless the branch that the PR would merge into is checked out.
	NewBranch string
	// Flags are those, with their values, by which this review was found.
	Flags []string
}

// Handover looks at the repository, and changes nothing.
func (o *OpenReview) Handover() Handover {
	handover := Handover{InRepository: git.WorkTree(".") != ""}
	if handover.InRepository && o.project.base().CheckedOut {
		handover.NewBranch = "baselines-" + o.whole.Window.To.String()
	}
	if named := o.project.Inputs.Config; named != "" {
		handover.Flags = append(handover.Flags, "--config", named)
	}
	if o.project.ReviewDir != "" || o.Among > 1 {
		handover.Flags = append(handover.Flags, "--review", o.Dir())
	}
	for _, location := range o.project.Inputs.Baselines {
		handover.Flags = append(handover.Flags, "--baselines", location)
	}
	return handover
}
