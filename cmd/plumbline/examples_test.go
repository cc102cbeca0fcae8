//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// example matches a file to write, or a console block.
var example = regexp.MustCompile("(?s)<!-- file: (\\S+) -->\n```\\w*\n(.*?)```|```console\n(.*?)```")

// omitted stands for one or more lines that an example leaves out.
const omitted = "..."

// TestManualExamples runs each `$` line of a page in order. The lines below it must be what a terminal would show,
// whole and in order. A command with no lines below it has its output left out.
// With -update, output that is shown in full is rewritten.
func TestManualExamples(t *testing.T) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	goSettings := []string{
		"GOCACHE=" + strings.TrimSpace(string(cache)), "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false",
	}
	pages, _ := filepath.Glob(docs + "*.md")
	for _, page := range pages {
		text := manualPage(t, filepath.Base(page))
		if !strings.Contains(text, "```console") {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			p.git("--version")
			p.must(p.command("go", "telemetry", "off").Run()) // or its child process may outlive the scratch home
			reader := &console{project: p, settings: goSettings}
			if updated := example.ReplaceAllStringFunc(text, reader.follow); updated != text {
				p.must(os.WriteFile(page, []byte(updated), 0o666))
			}
		})
	}
}

// console follows a page's examples as a reader would, in one shell.
type console struct {
	*project
	settings []string // for the environment
}

// follow carries out one example, and returns it as it should stand in the page.
func (c *console) follow(block string) string {
	parts := example.FindStringSubmatch(block)
	if name := parts[1]; name != "" {
		c.write(name, parts[2])
		return block
	}
	var lines []string
	for _, step := range strings.Split("\n"+parts[3], "\n$ ")[1:] {
		command, rest, _ := strings.Cut(step, "\n")
		shown := splitLines(rest)
		printed := c.run(command)
		hasFence := strings.Contains(strings.Join(printed, "\n"), "```") // it would end the example's block
		switch {
		case len(shown) == 0 || showsOutput(shown, printed):
		case *update && !slices.Contains(shown, omitted) && !hasFence:
			shown = printed
		default:
			c.Errorf("$ %s\nThe manual shows:\n%s\nIt prints:\n%s", command, rest, strings.Join(printed, "\n"))
		}
		lines = append(lines, "$ "+command)
		lines = append(lines, shown...)
	}
	return "```console\n" + strings.Join(lines, "\n") + "\n```"
}

// run returns the lines of a command's stdout and stderr, in the order in which they were written.
func (c *console) run(line string) []string {
	if folder, isCD := strings.CutPrefix(line, "cd "); isCD {
		c.project = c.in(folder)
		return nil
	}
	command := c.command("sh", "-c", line)
	command.Env = append(command.Env, c.settings...)
	output, err := command.CombinedOutput()
	if err != nil {
		c.Fatalf("$ %s\n%s%v", line, output, err)
	}
	return splitLines(string(output))
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// showsOutput reports whether shown is printed, line for line, apart from what it marks as omitted.
func showsOutput(shown, printed []string) bool {
	if len(shown) == 0 || len(printed) == 0 {
		return len(shown) == len(printed)
	}
	if shown[0] != omitted {
		return shown[0] == printed[0] && showsOutput(shown[1:], printed[1:])
	}
	for skipped := 1; skipped <= len(printed); skipped++ {
		if showsOutput(shown[1:], printed[skipped:]) {
			return true
		}
	}
	return false
}

func TestAnExampleShowsWholeLinesInOrder(t *testing.T) {
	printed := []string{"one row", "two rows", "  three", "two rows", "done"}
	for shown, want := range map[string]bool{
		"one row|two rows|  three|two rows|done": true,
		"one row|...":                            true,
		"...|two rows|done":                      true,
		"one row|...|  three|...":                true,
		"one|...":                                false, // a fragment
		"...|three|...":                          false, // without its indent
		"one row|two rows":                       false, // the end is missing
		"two rows|...":                           false, // the start is missing
		"one row|  three|...":                    false, // a gap that is not marked
		"...|done|...":                           false, // a mark that stands for nothing
		"...|done|...|one row":                   false, // out of order
		"...|done|more":                          false,
	} {
		if got := showsOutput(strings.Split(shown, "|"), printed); got != want {
			t.Errorf("%q: %v, want %v", shown, got, want)
		}
	}
}
