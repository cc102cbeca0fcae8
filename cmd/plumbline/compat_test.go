package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestAReviewOfVersion1Opens keeps the promise that a saved review opens, whole, in every later
// release. testdata/review-v1 is synthetic, was saved by the first release, and is never regenerated.
func TestAReviewOfVersion1Opens(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/review-v1")))
	status := p.json("status")
	var decisions, signoffs []string
	for _, r := range status.Rows {
		if r.Decision != nil {
			decisions = append(decisions, r.ID+" "+*r.Decision)
		}
	}
	for _, m := range status.Models {
		signoffs = append(signoffs, m.Name+" "+m.Signoff)
	}
	equal(t, "decisions", strings.Join(decisions, "\n")+"\n", p.read("decisions.txt"))
	equal(t, "sign-offs", strings.Join(signoffs, ", "), "chat signed, draw skipped, speak signed")
	contains(t, p.ok("report"), "a slower tokenizer", "(https://example.com/1)", "a hot runner",
		"gate it", "unused", "next month", "The previous review")
	contains(t, p.ok("triage"), "step")

	// Its baselines were applied, and a decision changed afterwards: that needs the journal.
	p.exits(exitFinding, "check")
	p.ok("apply")
	p.ok("check")
	for name, want := range p.snapshot("applied") {
		equal(t, name, p.read("baselines/"+name), want)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "plumbline/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	contains(t, string(listing), "plumbline/tui ", "plumbline/model ")
	forbidden := map[string][]string{
		"plumbline/model": {"plumbline/cmd", "plumbline/tui", "plumbline/data", "os", "io", "syscall", "net/http", "github.com/charmbracelet"},
		"plumbline/tui":   {"plumbline/cmd", "plumbline/data", "io/fs", "os/exec", "path/filepath"},
		"plumbline/data":  {"plumbline/cmd", "plumbline/tui", "plumbline/data/fixture"},
		"plumbline/cmd":   {"plumbline/data/fixture", "testing"},
	}
	within := func(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for layer, roots := range forbidden {
			for _, imported := range paths[1:] {
				for _, root := range roots {
					if within(paths[0], layer) && within(imported, root) {
						t.Errorf("%s imports %s", paths[0], imported)
					}
				}
			}
		}
	}
}
