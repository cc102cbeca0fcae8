package safefile

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds requires the working directory to have exactly these files, each given as name=content.
func holds(t *testing.T, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, entry := range entries {
		content, err := os.ReadFile(entry.Name())
		must(t, err)
		got = append(got, entry.Name()+"="+string(content))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestWriteReplacesFilesAndKeepsTheirMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o600))
	must(t, Write(File{Path: "a", Content: []byte("1")}, File{Path: "b", Content: []byte("2")}))
	holds(t, "a=1", "b=2")
	info, err := os.Stat("a")
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestOneFailureChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o666))
	err := Write(File{Path: "a", Content: []byte("new")}, File{Path: "missing/b"})
	message := fmt.Sprint(err)
	if !strings.Contains(message, "missing/b") || !strings.Contains(message, "create its folder") {
		t.Errorf("the error is %v", err)
	}
	holds(t, "a=old")
}

func TestSweepRemovesOnlyScratchFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{".a.1" + ScratchSuffix, ".b.1" + ScratchSuffix, ".a.keep", "a"} {
		must(t, os.WriteFile(name, nil, 0o666))
	}
	Sweep("a")
	holds(t, ".a.keep=", ".b.1"+ScratchSuffix+"=", "a=")
	Sweep(".")
	holds(t, ".a.keep=", "a=")
}
