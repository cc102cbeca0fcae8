package model

import "slices"

// CommitRange is the commits between two builds, such as an incident's last good build and its first bad one.
type CommitRange struct {
	// Between names the two builds, by their keys.
	Between [2]string `json:"between"`
	By      string    `json:"by,omitempty"` // ByCommit or ByDate; "" if there is no list
	// List has the likeliest first: see Commit.Rank. Otherwise the newest come first.
	List []Commit `json:"commits,omitempty"`
	Note string   `json:"note,omitempty"` // why there is no list, or what it lacks
}

// How the commits between two builds are found.
const (
	ByCommit = "commit"
	ByDate   = "date"
)

// IsBetween reports whether the range is that of two builds. Reviews of format 2 name them by Key.
func (r CommitRange) IsBetween(first, last *Build) bool {
	return r.Between == [2]string{first.ExactKey(), last.ExactKey()} || r.Between == [2]string{first.Key(), last.Key()}
}

// Culprit is the commit that a bisection found to have moved a series.
type Culprit struct {
	Commit     string  `json:"commit"`
	Confidence float64 `json:"confidence"`
	Series     RowID   `json:"series"`
}

// LedBy returns the range with the commit that was found for any of some rows first, and with its confidence.
func (r CommitRange) LedBy(culprits []Culprit, rows []*Row) CommitRange {
	for _, culprit := range culprits {
		at := slices.IndexFunc(r.List, func(c Commit) bool { return c.SHA == culprit.Commit })
		if at >= 0 && slices.ContainsFunc(rows, func(row *Row) bool { return row.ID == culprit.Series }) {
			found := r.List[at]
			found.Confidence = culprit.Confidence
			r.List = slices.Concat([]Commit{found}, r.List[:at], r.List[at+1:])
		}
	}
	return r
}

// Bisected returns the commit that a bisection has found, which leads the list; nil if there is none.
func (r CommitRange) Bisected() *Commit {
	if len(r.List) > 0 && r.List[0].Confidence > 0 {
		return &r.List[0]
	}
	return nil
}

// Commit is one commit of a CommitRange.
type Commit struct {
	SHA    string `json:"sha"`
	Title  string `json:"title"`
	Author string `json:"author"`
	Date   Date   `json:"date"`
	// Touches names the incident's models whose paths it changes.
	Touches []string `json:"touches"`
	// RevertedBy is the hash of a commit after the range that takes this one back.
	RevertedBy string `json:"reverted_by,omitempty"`
	// Reverts is the hash of the incident's commit that this one takes back.
	Reverts  string `json:"reverts,omitempty"`
	OnlyDocs bool   `json:"only_docs,omitzero"`
	// Confidence is the probability with which a bisection found it to be the cause; 0 if none has.
	Confidence float64 `json:"confidence,omitzero"`
}

// Rank is lower for a commit that is likelier to be the cause.
func (c Commit) Rank() int {
	switch {
	case c.OnlyDocs:
		return 3
	case c.RevertedBy != "" || c.Reverts != "":
		return 0
	case len(c.Touches) > 0:
		return 1
	}
	return 2
}
