package git

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

// Commit is one commit of a History.
type Commit struct {
	SHA, Title, Author string
	Time               time.Time // when it was committed, which is when it reached its branch
}

// History is the first-parent commits of a repository's HEAD, the newest first.
type History struct {
	Commits []Commit
	// Cut means that there are older commits than these, which a shallow clone lacks.
	Cut bool

	dir string
}

// longestHistory bounds the time that reading a very large repository takes.
const longestHistory = "20000"

// ReadHistory reads the history of the repository that holds dir.
func ReadHistory(dir string) (*History, error) {
	h := &History{dir: dir}
	output, err := h.run("log", "--first-parent", "-z", "--max-count", longestHistory, "--no-show-signature",
		commitFormat, "HEAD", "--")
	if err != nil {
		return nil, err
	}
	h.Commits = parseCommits(output)
	shallow, _ := h.run("rev-parse", "--is-shallow-repository")
	h.Cut = strings.TrimSpace(shallow) == "true" || strconv.Itoa(len(h.Commits)) == longestHistory
	return h, nil
}

const commitFormat = "--format=%H%x00%ct%x00%an%x00%s"

// parseCommits reads what `git log -z` prints in commitFormat.
func parseCommits(output string) (commits []Commit) {
	const fieldsOfACommit = 4
	for fields := range slices.Chunk(strings.Split(output, "\x00"), fieldsOfACommit) {
		if len(fields) < fieldsOfACommit {
			break
		}
		seconds, _ := strconv.ParseInt(fields[1], 10, 64)
		commit := Commit{SHA: fields[0], Time: time.Unix(seconds, 0).UTC(), Author: fields[2], Title: fields[3]}
		commits = append(commits, commit)
	}
	return commits
}

func (h *History) run(arguments ...string) (string, error) {
	output, err := run("", append([]string{"-C", h.dir}, arguments...)...)
	return string(output), err
}

var hashPattern = regexp.MustCompile(`^[0-9a-f]{4,64}$`)

// Place returns the index of a commit or, if that came by a merge, of the merge. It reports whether it is
// the commit itself, and returns -1 if HEAD does not hold the commit.
func (h *History) Place(name string) (index int, exact bool) {
	hash := strings.ToLower(name)
	matches := func(c Commit) bool { return strings.HasPrefix(c.SHA, hash) }
	if hashPattern.MatchString(hash) {
		if at := slices.IndexFunc(h.Commits, matches); at >= 0 && !slices.ContainsFunc(h.Commits[at+1:], matches) {
			return at, true
		}
	}
	resolved, err := h.run("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return -1, false
	}
	hash = strings.TrimSpace(resolved)
	if at := slices.IndexFunc(h.Commits, matches); at >= 0 {
		return at, true
	}
	firstWithout := sort.Search(len(h.Commits), func(i int) bool {
		_, err := h.run("merge-base", "--is-ancestor", hash, h.Commits[i].SHA)
		return err != nil
	})
	return firstWithout - 1, false
}

// Touching returns the hashes of those of the commits from..to that change any of some paths.
// These are git's pathspecs, from the top of the repository.
func (h *History) Touching(from, to int, paths []string) (map[string]bool, error) {
	arguments := []string{"rev-list", "--first-parent", h.Commits[from].SHA}
	if to < len(h.Commits) {
		arguments = append(arguments, "^"+h.Commits[to].SHA)
	}
	arguments = append(arguments, "--")
	for _, path := range paths {
		arguments = append(arguments, ":(top)"+strings.TrimPrefix(path, "/"))
	}
	output, err := h.run(arguments...)
	touching := map[string]bool{}
	for hash := range strings.FieldsSeq(output) {
		touching[hash] = true
	}
	return touching, err
}
