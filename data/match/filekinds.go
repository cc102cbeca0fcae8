package match

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// fileKinds remembers what files' names have in common, since one file holds the runs of many cases.
// Several goroutines may use it.
type fileKinds struct {
	kinds, names sync.Map
	// differ is false if all of the project's files are named alike but for their dates.
	differ func() bool
}

func newFileKinds(sources []*source) *fileKinds {
	k := &fileKinds{}
	k.differ = sync.OnceValue(func() bool {
		first := ""
		for _, s := range sources {
			for file := range s.scanner.Files() {
				first = cmp.Or(first, file)
				if k.of(file) != k.of(first) || k.undatedName(file) != k.undatedName(first) {
					return true
				}
			}
		}
		return false
	})
	return k
}

func (k *fileKinds) of(file string) string { return remembered(&k.kinds, file, fileKind) }

var dateInName = regexp.MustCompile(`20\d\d[-_.]?[01]\d[-_.]?[0-3]\d([-_T]?\d\d[-_:]?\d\d[-_:]?\d\d)?`)

// undatedName keeps the other numbers of a file's name, such as a batch size.
func (k *fileKinds) undatedName(file string) string {
	return remembered(&k.names, file, func(string) string { return dateInName.ReplaceAllString(path.Base(file), "") })
}

func remembered(known *sync.Map, file string, describe func(file string) string) string {
	text, isKnown := known.Load(file)
	if !isKnown {
		text = describe(file)
		known.Store(file, text)
	}
	return text.(string)
}

// fileKind is a file's name without the dates, numbers and hashes that differ from night to night.
func fileKind(file string) string {
	parts := strings.FieldsFunc(file, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(slices.DeleteFunc(parts, isSerial), " ")
}

func isSerial(word string) bool {
	const shortestHash = 7
	isHash := len(word) >= shortestHash && strings.Trim(word, "0123456789abcdef") == ""
	return isHash || strings.Trim(word, "0123456789TZ") == ""
}
