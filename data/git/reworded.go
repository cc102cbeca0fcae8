package git

import (
	"slices"
	"strconv"
	"strings"
)

// byWord makes a diff show each word that goes on a line of its own, and each file that is renamed.
var byWord = []string{
	"--patch", "--unified=0", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv",
	"--word-diff=porcelain", `--word-diff-regex=[^][{}",:;=[:space:]]+`,
}

// Rewordings returns those of the latest commits to some paths that do more there than add, or change numbers,
// the newest first. It also reports whether the work tree has such a change.
func Rewordings(paths []string, latest int) (commits []string, uncommitted bool) {
	log := []string{"log", "--first-parent", "-m", "--no-show-signature", "--format=%x00%H", "-n", strconv.Itoa(latest)}
	output, err := run("", slices.Concat(log, byWord, []string{"HEAD", "--"}, paths)...)
	if err != nil {
		return nil, false
	}
	for commit := range strings.SplitSeq(string(output), "\x00") {
		if hash, diff, _ := strings.Cut(commit, "\n"); removesAWord(diff) {
			commits = append(commits, hash)
		}
	}
	diff, _ := run("", slices.Concat([]string{"--no-optional-locks", "diff"}, byWord, []string{"HEAD", "--"}, paths)...)
	return commits, removesAWord(string(diff))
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
