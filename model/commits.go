package model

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
