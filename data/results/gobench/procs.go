package gobench

import (
	"regexp"
	"strconv"
	"strings"
)

// mostProcs is more than any machine's GOMAXPROCS.
const mostProcs = 1000

// sizeLike matches the stem of a name such as size-64, whose number is likelier a parameter than GOMAXPROCS.
var sizeLike = regexp.MustCompile(`(?i)(size|len|length|bytes|count|depth|batch|workers|[/_-]n)$`)

// suffixes works out whether the -8 that ends a file's benchmarks is GOMAXPROCS. Go writes none where that is 1,
// and a sub-benchmark's own name may end in the same way.
type suffixes struct {
	seen      bool
	shared    string // the suffix of every name so far, or ""
	proven    bool   // some name cannot have it as its own
	disproven bool   // -v announced a name with it
	lastPart  string // of the first name
	varied    bool   // names with other last parts have it too
	sized     bool   // every name reads as if the number were its own
	announced string
}

func suffixOf(name string) string {
	at := strings.LastIndexByte(name, '-')
	if at < 0 || !isDigits(name[at+1:]) {
		return ""
	}
	return name[at:]
}

func (s *suffixes) add(name string) {
	suffix := suffixOf(name)
	lastPart := name[strings.LastIndexByte(name, '/')+1:]
	if !s.seen {
		s.seen, s.sized = true, true
		s.shared, s.lastPart = strings.Clone(suffix), lastPart
	}
	if suffix != s.shared || s.shared == "" {
		s.shared = ""
		return
	}
	stem := name[:len(name)-len(suffix)]
	isTopLevel := len(lastPart) == len(name) // a Go function's name has no hyphen
	hasOwnNumber := isDigits(stem[len(stem)-1:])
	s.proven = s.proven || isTopLevel || hasOwnNumber || stem == s.announced
	s.disproven = s.disproven || name == s.announced
	s.varied = s.varied || lastPart != s.lastPart
	s.sized = s.sized && !s.proven && sizeLike.MatchString(stem)
}

// possible is the shared suffix if it may be GOMAXPROCS, or else "".
func (s *suffixes) possible() string {
	procs, _ := strconv.Atoi(strings.TrimPrefix(s.shared, "-"))
	if s.disproven || procs > mostProcs {
		return ""
	}
	return s.shared
}

// certain is the shared suffix if it is GOMAXPROCS, or else "". In doubt it stays in the name, which pools nothing.
func (s *suffixes) certain() string {
	if s.proven || s.varied && !s.sized {
		return s.possible()
	}
	return ""
}
