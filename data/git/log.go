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

	dir    string
	bodies map[string]string // of the commits whose messages were read, by hash
}

// longestHistory bounds the time that reading a very large repository takes.
const longestHistory = "20000"

// ReadHistory reads the history of the repository that holds dir.
func ReadHistory(dir string) (*History, error) {
	h := &History{dir: dir, bodies: map[string]string{}}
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

// Changed lists the files that each of the commits from..to changes, by its hash.
func (h *History) Changed(from, to int) (map[string][]string, error) {
	output, err := h.run("log", "--first-parent", "-m", "--name-only", "--no-renames", "--no-show-signature",
		"--format=%x00%H", "--max-count", strconv.Itoa(to-from), h.Commits[from].SHA, "--")
	changed := map[string][]string{}
	for commit := range strings.SplitSeq(output, "\x00") {
		if lines := strings.FieldsFunc(commit, func(r rune) bool { return r == '\n' }); len(lines) > 0 {
			changed[lines[0]] = lines[1:]
		}
	}
	return changed, err
}

// Revert is a commit whose title says that it takes another back.
type Revert struct {
	SHA     string
	message string
}

var revertTitle = regexp.MustCompile(`(?i)^(\[[^]]*\]\s*)*(\w+(\(.*\))?: )?\[?revert\b`)

// Reverts lists the reverts among the commits after the one at a place, the oldest first.
func (h *History) Reverts(after int) []Revert {
	var reverts []Revert
	for _, commit := range slices.Backward(h.Commits[:after]) {
		if revertTitle.MatchString(commit.Title) {
			reverts = append(reverts, Revert{SHA: commit.SHA, message: commit.Title + "\n" + h.body(commit.SHA)})
		}
	}
	return reverts
}

func (h *History) body(hash string) string {
	if _, isRead := h.bodies[hash]; !isRead {
		h.bodies[hash], _ = h.run("log", "-1", "--no-show-signature", "--format=%b", hash, "--") // the title may do
	}
	return h.bodies[hash]
}

var pullNumber = regexp.MustCompile(` \((#\d+)\)$`)

// TakesBack reports whether the revert names a commit: by its hash, its title in quotes, or its pull request.
func (r Revert) TakesBack(commit Commit) bool {
	const shortHash = 7
	title, number := commit.Title, pullNumber.FindStringSubmatch(commit.Title)
	if number != nil {
		title = strings.TrimSuffix(title, number[0])
		if regexp.MustCompile(`(?i)reverts?\b[^\n]*` + number[1] + `\b`).MatchString(r.message) {
			return true
		}
	}
	return strings.Contains(r.message, commit.SHA[:shortHash]) || strings.Contains(r.message, `"`+title+`"`)
}
