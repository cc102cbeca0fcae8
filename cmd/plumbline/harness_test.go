package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"plumbline/data/fixture"
)

var update = flag.Bool("update", false, "rewrite the golden screens and the generated docs")

// binary is the real program, built once for all the tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "plumbline-test-")
	if err == nil {
		binary = filepath.Join(dir, "plumbline"+map[string]string{"windows": ".exe"}[runtime.GOOS])
		build := exec.Command("go", "build", "-race="+strconv.FormatBool(underRaceDetector()), "-o", binary, ".")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot build plumbline:", err)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

const moduleRoot = "../.."

// sourceFiles lists the Go files of the program itself, by their slash-separated paths from the module's root.
func sourceFiles() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(moduleRoot), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git"):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// dependOnSources tells the test cache what the binary was built from. The cache knows only the files
// that a running test looks at, and the linker leaves main, and all that only it calls, out of the tests.
var dependOnSources = sync.OnceValue(func() error {
	names, err := sourceFiles()
	for _, name := range append(names, "go.mod") {
		_, statErr := os.Stat(filepath.Join(moduleRoot, name))
		err = errors.Join(err, statErr)
	}
	return err
})

func writeFile(path, content string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
}

// underRaceDetector says whether to build the program with it too; otherwise it would watch only the tests.
func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// project is a scratch folder in which to run the program, with a home of its own.
type project struct {
	testing.TB
	dir, home string
	// variables are added to the environment, as NAME=VALUE.
	variables []string
}

func newProject(t testing.TB) *project {
	if err := dependOnSources(); err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	p := &project{TB: t, dir: filepath.Join(root, "project"), home: filepath.Join(root, "home")}
	p.must(errors.Join(os.Mkdir(p.dir, 0o777), os.Mkdir(p.home, 0o777)))
	p.write(filepath.Join(p.home, ".gitconfig"),
		"[user]\nname = lead\nemail = lead@example.com\n[init]\ndefaultBranch = main\n")
	return p
}

// juneProject has the June baselines and configuration, and reads the results where they are.
func juneProject(t testing.TB) *project {
	p := newProject(t)
	fixture.Copy(t, "june/before", p.path("before"))
	p.write("plumbline.toml", p.read(fixture.Path(t, "june/plumbline.toml")))
	for _, name := range []string{"nightly", "local-h200"} {
		p.must(os.Symlink(fixture.Path(t, "june/"+name), p.path(name)))
	}
	return p
}

var juneWindow = []string{"--from", "2026-06-01", "--to", "2026-06-08"}

func startedJune(t testing.TB) *project {
	p := juneProject(t)
	p.ok(append([]string{"start"}, juneWindow...)...)
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.dir, filepath.FromSlash(name))
}

func (p *project) in(folder string) *project {
	return &project{TB: p.TB, dir: p.path(folder), home: p.home, variables: p.variables}
}

func (p *project) write(name, content string) {
	p.Helper()
	p.must(writeFile(p.path(name), content))
}

func (p *project) read(name string) string {
	p.Helper()
	content, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(content)
}

func (p *project) replace(name, old, new string) {
	p.Helper()
	contains(p, p.read(name), old)
	p.write(name, strings.Replace(p.read(name), old, new, 1))
}

// only returns the one file that matches a pattern.
func (p *project) only(pattern string) string {
	p.Helper()
	matches, err := filepath.Glob(p.path(pattern))
	if err != nil || len(matches) != 1 {
		p.Fatalf("%s matches %v (%v)", pattern, matches, err)
	}
	return matches[0]
}

// snapshot returns the content of every file below a folder, by relative path.
func (p *project) snapshot(folder string) map[string]string {
	p.Helper()
	files := map[string]string{}
	p.must(fs.WalkDir(os.DirFS(p.path(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = p.read(filepath.Join(p.path(folder), name))
		}
		return err
	}))
	return files
}

// environment leaves out CI, which would hide a stall, and anything else of the developer's.
func (p *project) environment() []string {
	return append([]string{
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + p.home,
		"TMPDIR=" + p.home,
		"USER=lead",
		"GIT_CONFIG_NOSYSTEM=1",
		"TERM=xterm-256color",
		"LANG=C.UTF-8",
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
	}, p.variables...)
}

func (p *project) command(program string, arguments ...string) *exec.Cmd {
	command := exec.Command(program, arguments...)
	command.Dir, command.Env = p.dir, p.environment()
	return command
}

type outcome struct {
	stdout, stderr string
	code           int
}

func (p *project) execute(command *exec.Cmd) outcome {
	p.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		p.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// exits runs plumbline and requires an exit code.
func (p *project) exits(code int, arguments ...string) outcome {
	p.Helper()
	result := p.execute(p.command(binary, arguments...))
	if result.code != code || strings.Contains(result.stderr, "goroutine ") {
		p.Fatalf("plumbline %s: exit %d, want %d\n%s%s",
			strings.Join(arguments, " "), result.code, code, result.stdout, result.stderr)
	}
	return result
}

func (p *project) ok(arguments ...string) string {
	p.Helper()
	return p.exits(exitDone, arguments...).stdout
}

func (p *project) git(arguments ...string) string {
	p.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		p.Skip("git is not installed")
	}
	result := p.execute(p.command("git", arguments...))
	if result.code != 0 {
		p.Fatalf("git %s: %s%s", strings.Join(arguments, " "), result.stdout, result.stderr)
	}
	return result.stdout
}

func (p *project) commit(message string) {
	p.Helper()
	p.git("add", "-A")
	p.git("commit", "-qm", message)
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text[:min(len(text), 6000)])
		}
	}
}

// unwrapped joins the lines of a sentence that was wrapped to fit.
func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if at := strings.Index(text, part); at >= 0 {
			t.Fatalf("do not want %q in: …%s…", part, text[max(0, at-200):min(len(text), at+200)])
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// golden compares text with a file, or rewrites the file under -update.
func golden(t testing.TB, path, text string) {
	t.Helper()
	if *update {
		if err := writeFile(path, text); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); string(want) != text {
		t.Fatalf("%s is out of date; if the change is right, run `go test ./cmd/plumbline -update`. Now:\n%s",
			path, text)
	}
}
