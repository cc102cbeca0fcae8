package model

// Header is what a review says of itself as a whole.
type Header struct {
	Name     string    `json:"name"`
	Window   Window    `json:"window"`
	Rule     Rule      `json:"rule"`
	Warnings []Warning `json:"warnings"`
	Links    Links     `json:"links,omitzero"`
	Template string    `json:"template,omitempty"`
	Command  string    `json:"command"` // reproduces the rows
	// OneHardware means that the numbers for any other hardware are not in the review.
	OneHardware bool   `json:"one_hardware,omitzero"`
	LastReview  string `json:"last_review,omitempty"`
	// Questions are the renames that the results suggest, and that nobody had answered.
	Questions []Rename `json:"questions,omitempty"`
	// EarlierRenames are the pairs of names that an earlier review already took for one test.
	EarlierRenames [][2]Name `json:"earlier_renames,omitempty"`
	// RenamedInGit are the renames that only git has shown so far. The project keeps them, and not the review.
	RenamedInGit []Rename `json:"-"`
	// Names are those of every test and case in the files or the results. They are never saved.
	Names []Name `json:"-"`
	// UnreadBefore is the first day of the history if older results exist, and otherwise 0. It is never saved.
	UnreadBefore Date `json:"-"`
	// Dir is the review's folder, from the working directory. It is never saved.
	Dir string `json:"-"`
	// Culprits are those of the project's bisections. They are never saved with a review.
	Culprits []Culprit `json:"-"`
	// Enforcement comes from today's configuration, and is never saved.
	Enforcement Enforcement `json:"-"`
	// ModelResults names the results of the models that have their own. It too comes from today's configuration.
	ModelResults map[string][]string `json:"-"`
	// Commits holds those of the incidents that the review began with.
	Commits []CommitRange `json:"suspects,omitempty"`
}

// SkippedFiles counts the result files that could not be read in full.
func (h *Header) SkippedFiles() int {
	files := map[string]bool{}
	for _, warning := range h.Warnings {
		if warning.Skipped {
			files[warning.File] = true
		}
	}
	return len(files)
}
