package git

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"plumbline/data/paths"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustRun(t *testing.T, arguments ...string) {
	t.Helper()
	_, err := here.run(arguments...)
	must(t, err)
}

// enterRepository works in a new repository, apart from the developer's own configuration.
func enterRepository(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	// A hook that runs the tests has these set, for another repository.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		t.Setenv(name, "")
		must(t, os.Unsetenv(name))
	}
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "config"))
	t.Chdir(t.TempDir())
	mustRun(t, "init", "-q")
	mustRun(t, "config", "user.name", "Ana Example")
	mustRun(t, "config", "user.email", "ana@example.com")
}

func TestATreeIsReadAsCommitted(t *testing.T) {
	enterRepository(t)
	must(t, os.Mkdir("perf", 0o777))
	for name, content := range map[string]string{"perf/a b.json": "1\n2", "perf/empty.json": "", "other": "3"} {
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
	mustRun(t, "add", ".")
	mustRun(t, "commit", "-qm", "First")
	must(t, os.WriteFile("perf/a b.json", []byte("edited"), 0o666))
	t.Chdir("perf")

	tree, err := OpenTree("HEAD")
	must(t, err)
	defer tree.Close()
	names, _, err := tree.List("perf")
	must(t, err)
	var contents [][]byte
	for _, name := range names {
		content, err := tree.Read("perf/" + name)
		must(t, err)
		contents = append(contents, content)
	}
	if got := fmt.Sprintf("%q %q", names, contents); got != `["a b.json" "empty.json"] ["1\n2" ""]` {
		t.Error(got)
	}
	if _, err := tree.Read("absent"); err == nil {
		t.Error("an absent file was read")
	}
	for _, revision := range []string{"HEAD~1", "--all"} {
		if IsRevision(revision) {
			t.Errorf("%s is taken for a revision", revision)
		}
	}
	want, err := paths.Real("..")
	must(t, err)
	if got := Top(); got != want {
		t.Errorf("the work tree is %s, want %s", got, want)
	}
}

func TestARememberedHandleOutranksTheName(t *testing.T) {
	enterRepository(t)
	if got := Who(); got != (Identity{Name: "Ana Example"}) {
		t.Errorf("at first: %+v", got)
	}
	must(t, Remember("@ana"))
	if got := Who(); got != (Identity{Name: "@ana", Chosen: true}) {
		t.Errorf("afterwards: %+v", got)
	}
}

func TestUnpushedCommitsOnTheBaseBranchAreNotTheirOwnBase(t *testing.T) {
	enterRepository(t)
	mustRun(t, "checkout", "-qb", "main")
	mustRun(t, "commit", "-q", "--allow-empty", "-m", "pushed")
	pushed, clone := here.Head(), t.TempDir()
	mustRun(t, "clone", "-q", "-c", "user.name=Ana", "-c", "user.email=ana@example.com", ".", clone)
	t.Chdir(clone)
	mustRun(t, "commit", "-q", "--allow-empty", "-m", "not pushed")
	if base, err := here.Base("").Commit(); base != pushed {
		t.Errorf("the base is %s (%v), want %s", base, err, pushed)
	}
}
