package git

import (
	"iter"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// History is the first-parent commits of a repository's HEAD, the newest first.
type History struct {
	Commits []Commit
	// Cut means that there are older commits than these, which a shallow clone lacks.
	Cut bool

	repo Repository
}

// History reads the commits that lead to HEAD.
func (r Repository) History() (*History, error) {
	const longest = 20_000 // bounds the time that a very large repository takes
	commits, err := r.log("--max-count", strconv.Itoa(longest), "HEAD")
	return &History{Commits: commits, Cut: len(commits) == longest || r.isShallow(), repo: r}, err
}

// Place returns the index of a commit or, if that came by a merge, of the merge. It reports whether it is
// the commit itself, and returns -1 if HEAD does not hold the commit.
func (h *History) Place(name string) (index int, exact bool) {
	hash := strings.ToLower(name)
	matches := func(c Commit) bool { return strings.HasPrefix(c.SHA, hash) }
	if hashPattern.MatchString(hash) { // most builds name their commit so, and asking git for each is slow
		if at := slices.IndexFunc(h.Commits, matches); at >= 0 && !slices.ContainsFunc(h.Commits[at+1:], matches) {
			return at, true
		}
	}
	if hash = h.repo.resolve(name + "^{commit}"); hash == "" {
		return -1, false
	}
	if at := slices.IndexFunc(h.Commits, matches); at >= 0 {
		return at, true
	}
	firstWithout := sort.Search(len(h.Commits), func(i int) bool { return !h.repo.isAncestor(hash, h.Commits[i].SHA) })
	return firstWithout - 1, false
}

var hashPattern = regexp.MustCompile(`^[0-9a-f]{4,64}$`)

// Changed lists, by hash, the files that each of the commits from..to changes. If there are any pathspecs, which
// start from the top of the repository, only the files that they match count.
func (h *History) Changed(from, to int, pathspecs ...string) map[string][]string {
	arguments := []string{"--name-only", "--no-renames", h.Commits[from].SHA}
	if to < len(h.Commits) {
		arguments = append(arguments, "^"+h.Commits[to].SHA)
	}
	arguments = append(arguments, "--")
	for _, pathspec := range pathspecs {
		arguments = append(arguments, ":(top)"+strings.TrimPrefix(pathspec, "/"))
	}
	changed := map[string][]string{}
	for hash, files := range h.repo.eachCommit("", arguments...) {
		changed[hash] = split(files, '\n')
	}
	return changed
}

// eachCommit yields the hash of each commit that `git log` lists, and what it prints of it after some format.
func (r Repository) eachCommit(format string, arguments ...string) iter.Seq2[string, string] {
	options := []string{"log", "--first-parent", "-m", "--no-show-signature", "--format=%x00%H%n" + format}
	return func(yield func(hash, text string) bool) {
		for _, commit := range split(r.ask(append(options, arguments...)...), 0) {
			if hash, text, _ := strings.Cut(commit, "\n"); !yield(hash, text) {
				return
			}
		}
	}
}

var (
	revertTitle = regexp.MustCompile(`(?i)^(\[[^]\n]*\] *)*(\w+(\(.*\))?: )?\[?revert\b`)
	pullNumber  = regexp.MustCompile(` \((#\d+)\)$`)
)

// Reverts gives, for each of the commits from..to that a later one takes back, the hash of the first that does.
func (h *History) Reverts(from, to int) map[string]string {
	revertedBy := map[string]string{}
	later := h.Commits[from].SHA + "..HEAD"
	for hash, message := range h.repo.eachCommit("%B", "--regexp-ignore-case", "--grep=revert", later, "--") {
		for _, commit := range h.Commits[from:to] {
			if revertTitle.MatchString(message) && takesBack(message, commit) {
				revertedBy[commit.SHA] = hash
			}
		}
	}
	return revertedBy
}

// takesBack reports whether a revert's message names a commit: by its hash, its title in quotes, or its pull request.
func takesBack(message string, commit Commit) bool {
	const shortHash = 7
	title, number := commit.Title, pullNumber.FindStringSubmatch(commit.Title)
	if number != nil {
		title = strings.TrimSuffix(title, number[0])
		if regexp.MustCompile(`(?i)reverts?\b[^\n]*` + number[1] + `\b`).MatchString(message) {
			return true
		}
	}
	return strings.Contains(message, commit.SHA[:shortHash]) || strings.Contains(message, `"`+title+`"`)
}

// byWord makes a diff show each word that goes on a line of its own, and each file that is renamed.
var byWord = []string{
	"--patch", "--unified=0", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv",
	"--word-diff=porcelain", `--word-diff-regex=[^][{}",:;=[:space:]]+`,
}

// Rewordings returns those of the latest commits to some paths that do more there than add, or change numbers,
// the newest first. It also reports whether the work tree has such a change.
func Rewordings(paths []string, latest int) (commits []string, uncommitted bool) {
	arguments := slices.Concat(byWord, []string{"HEAD", "--"}, paths)
	for hash, diff := range here.eachCommit("", append([]string{"-n", strconv.Itoa(latest)}, arguments...)...) {
		if removesAWord(diff) {
			commits = append(commits, hash)
		}
	}
	return commits, removesAWord(here.ask(append([]string{"--no-optional-locks", "diff"}, arguments...)...))
}

func removesAWord(diff string) bool {
	for line := range strings.Lines(diff) {
		word, isRemoved := strings.CutPrefix(strings.TrimSpace(line), "-")
		if strings.HasPrefix(line, "rename from ") {
			return true
		}
		if isRemoved && !strings.HasPrefix(line, "--- ") && strings.Trim(word, "0123456789.+-eE") != "" {
			return true
		}
	}
	return false
}
