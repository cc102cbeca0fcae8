package git

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// IgnoreRule names the rule by which git ignores the first of some paths that it does ignore,
// as `*.json (.gitignore:3)`. It is "" if git would add them all, or there is no repository.
func IgnoreRule(paths []string) string {
	dir := filepath.Dir(paths[0])
	if WorkTree(dir) == "" {
		return ""
	}
	var request strings.Builder
	for _, path := range paths {
		if relative, err := filepath.Rel(dir, path); err == nil {
			request.WriteString(filepath.ToSlash(relative) + "\x00")
		}
	}
	output, _ := run(request.String(), "-C", dir, "check-ignore", "--no-index", "--verbose", "-z", "--stdin")
	const fieldsOfAMatch = 4 // source, line, pattern, path
	for match := range slices.Chunk(strings.Split(string(output), "\x00"), fieldsOfAMatch) {
		if len(match) == fieldsOfAMatch && !strings.HasPrefix(match[2], "!") {
			return fmt.Sprintf("%s (%s:%s)", match[2], match[0], match[1])
		}
	}
	return ""
}
