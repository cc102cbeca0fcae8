package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// room says what some packages may import. A pattern's * is one folder's name.
type room struct {
	packages string
	project  string // patterns of the project's own packages
	// outside, if set, lists all that the packages may import from outside the project.
	outside string
}

const (
	anyModel = "model model/* "
	// leaves are the small packages of data that any other may use.
	leaves = "data/ci data/git data/jsontree data/meaning data/parallel data/paths data/pattern data/safefile " +
		"data/textfile "
	// pure is the part of the standard library that cannot reach a file, the network or a process.
	pure = "bytes cmp crypto/sha256 encoding/* errors fmt hash/* iter maps math math/* net/url regexp slices sort " +
		"strconv strings sync sync/atomic time unicode unicode/utf8 "
	charm       = "github.com/charmbracelet/* github.com/charmbracelet/*/* github.com/guptarohit/asciigraph "
	anyGoldmark = "github.com/yuin/goldmark github.com/yuin/goldmark/* github.com/yuin/goldmark/*/* "
)

// rooms is the allow-list; the first that matches a package is its own.
var rooms = []room{
	{
		packages: "model/modeltest data/fixture data/baseline/baselinetest data/results/resultstest " +
			"tui/shell/shelltest data/web/webtest data/github/githubtest data/buildkite/buildkitetest",
		project: "* */* */*/* */*/*/*",
	},

	{
		packages: "model/change model/stats",
		project:  "model/stats",
		outside:  pure + "gonum.org/v1/gonum/* gonum.org/v1/gonum/*/*",
	},
	{packages: "model/quantity model/words", outside: pure + "golang.org/x/text/width github.com/agnivade/levenshtein"},
	{packages: "model", project: "model/change model/private model/quantity model/stats model/words", outside: pure},
	{packages: "model/*", project: anyModel, outside: pure},

	{packages: "tui/widget", project: anyModel, outside: pure + charm},
	{
		packages: "tui/terminal",
		outside:  pure + charm + "context os os/* syscall golang.org/x/sys/unix",
	},
	{
		packages: "tui/markdown",
		project:  anyModel + "tui/widget",
		outside:  pure + charm + "html " + anyGoldmark,
	},
	{
		packages: "tui/shell",
		project:  anyModel + "tui/terminal tui/widget",
		outside:  pure + charm + "context os runtime/debug golang.org/x/term",
	},
	{packages: "tui tui/*", project: anyModel + "tui/*", outside: pure + charm + "context"},

	{packages: "data/meaning", project: anyModel, outside: pure},
	{packages: "data/web"},
	{packages: "data/fetch", project: anyModel + leaves + "data/results data/web"},
	{packages: "data/github data/buildkite", project: anyModel + leaves + "data/fetch data/web"},
	{packages: "data/pattern", project: anyModel + leaves},
	{packages: leaves, project: leaves},
	{packages: "data/config data/results", project: anyModel + leaves},
	{packages: "data/baseline", project: anyModel + leaves + "data/results"},
	{
		packages: "data/results/sglangserve data/results/vllmserve data/results/serving " +
			"data/results/source data/results/table",
		project: anyModel + leaves + "data/baseline data/results data/results/outcome data/results/serving",
	},
	{
		packages: "data/baseline/sglang",
		project:  anyModel + "data/baseline data/baseline/mapped data/meaning data/pattern",
	},
	{packages: "data/results/* data/baseline/* data/vllm", project: anyModel + leaves + "data/baseline data/results"},
	// The registry is the only importer of a format.
	{
		packages: "data/formats",
		project:  anyModel + "data/baseline data/baseline/* data/config data/results data/results/* data/vllm",
	},
	{packages: "cmd/internal/demo", project: anyModel + leaves + "data/config cmd/internal/app"},
	{packages: "data/store", project: anyModel + leaves + "data/config"},
	{packages: "data/series", project: anyModel + leaves + "data/config data/formats data/results"},
	{packages: "data/measure", project: leaves},
	{
		packages: "data/match",
		project: anyModel + leaves + "data/baseline data/baseline/mapped data/config data/formats data/results " +
			"data/series data/sides",
	},
	{
		packages: "data/sides",
		project:  anyModel + leaves + "data/baseline data/baseline/mapped data/config data/formats",
	},
	{packages: "data/apply", project: anyModel + leaves + "data/baseline data/config data/store"},
	{
		packages: "cmd/internal/setup",
		project:  anyModel + leaves + "data/baseline data/config data/formats data/github data/match data/results",
	},
	{packages: "cmd/internal/print/message", project: anyModel + "cmd/internal/print/* cmd/internal/app data/fetch"},
	{packages: "cmd/internal/print/*", project: anyModel + "data/apply data/config cmd/internal/print/*"},
	{
		packages: "cmd/internal/app",
		project: anyModel + leaves + "data/apply data/baseline data/config data/formats data/match " +
			"cmd/internal/print/prbody data/results data/series cmd/internal/setup data/measure data/store " +
			"data/buildkite data/fetch data/github data/sides data/web",
	},

	// The commands reach the store and the baseline files only through the use cases.
	{
		packages: "cmd/plumbline",
		project: anyModel + "cmd/plumbline/quietterm cmd/internal/app cmd/internal/demo cmd/internal/print/* " +
			"data/ci data/config data/fetch data/git data/results data/textfile data/web tui tui/*",
	},
	{packages: "cmd/plumbline/quietterm cmd/release"},
}

// testsOnly are the packages that the program itself may not import.
var testsOnly = rooms[0].packages

// mayUse lists all that model and tui may use of two packages that could reach the clock or the disk.
var mayUse = map[string]string{
	"model time": "Date DateOnly Duration FixedZone Hour Minute Month Parse RFC3339 Second Time Unix UTC",
	"tui time":   "After Duration Millisecond Second Sleep Time",
	"tui os":     "File Getenv Signal Stderr Stdin Stdout",
}

func matches(patterns, name string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// trespasses lists what a file imports or uses that its package may not.
func trespasses(name, source string) (found []string, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(rooms, func(r room) bool { return matches(r.packages, path.Dir(name)) })
	if at < 0 {
		return []string{"has no room in the allow-list"}, nil
	}
	if at == 0 {
		return nil, nil
	}
	layer, _, _ := strings.Cut(name, "/")
	limited := map[string]string{} // what may be used, by the name under which it is imported
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if !rooms[at].allows(imported) {
			found = append(found, "imports "+imported)
		}
		if allowed, isLimited := mayUse[layer+" "+imported]; isLimited && spec.Name != nil {
			limited[spec.Name.Name] = allowed
		} else if isLimited {
			limited[imported] = allowed
		}
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			from := types.ExprString(selector.X)
			if allowed, isLimited := limited[from]; isLimited && !matches(allowed, selector.Sel.Name) {
				found = append(found, "uses "+from+"."+selector.Sel.Name)
			}
		}
	}
	return found, nil
}

func (r room) allows(imported string) bool {
	if own, isOwn := strings.CutPrefix(imported, "plumbline/"); isOwn {
		return matches(r.project, own) && !matches(testsOnly, own)
	}
	return imported != "testing" && (r.outside == "" || matches(r.outside, imported))
}

func TestEveryImportIsAllowed(t *testing.T) {
	t.Parallel()
	names, err := sourceFiles()
	if err != nil || !slices.Contains(names, "model/row.go") {
		t.Fatalf("the sources are not found: %v", err)
	}
	for _, name := range names {
		source, err := os.ReadFile(filepath.Join(moduleRoot, name))
		if err != nil {
			t.Fatal(err)
		}
		found, err := trespasses(name, string(source))
		if err != nil || len(found) > 0 {
			t.Errorf("%s %s (%v)", name, strings.Join(found, ", "), err)
		}
	}
}

func TestTheAllowListCatchesTrespasses(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ source, want string }{
		"tui/shell/a.go":     {`import "os"; var _ = os.ReadFile`, "uses os.ReadFile"},
		"tui/rows/a.go":      {`import "os"`, "imports os"},
		"model/a.go":         {`import clock "time"; var _ = clock.Now`, "uses clock.Now"},
		"model/review/a.go":  {`import "plumbline/model/modeltest"`, "imports plumbline/model/modeltest"},
		"data/match/a.go":    {`import "plumbline/data/vllm"`, "imports plumbline/data/vllm"},
		"cmd/plumbline/a.go": {`import "plumbline/data/store"`, "imports plumbline/data/store"},
		"cmd/plumbline/b.go": {`import "plumbline/data/apply"`, "imports plumbline/data/apply"},
		"data/new/a.go":      {``, "has no room in the allow-list"},
	} {
		found, err := trespasses(name, "package a; "+c.source)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, name, strings.Join(found, ", "), c.want)
	}
}
