package model

// Suspects are the commits between an incident's last good build and its first bad one.
type Suspects struct {
	// Between names the two builds, by their keys.
	Between [2]string `json:"between"`
	By      string    `json:"by,omitempty"` // ByCommit or ByDate; "" if there is no list
	// Commits come newest first, after those that touch a model's paths.
	Commits []Commit `json:"commits,omitempty"`
	Note    string   `json:"note,omitempty"` // why there is no list, or what it lacks
}

// How suspects are found.
const (
	ByCommit = "commit"
	ByDate   = "date"
)

// Commit is one suspect.
type Commit struct {
	SHA    string `json:"sha"`
	Title  string `json:"title"`
	Author string `json:"author"`
	Date   Date   `json:"date"`
	// Touches names the incident's models whose paths it changes.
	Touches []string `json:"touches"`
}
