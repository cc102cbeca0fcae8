package safefile

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// blocking is a system on which the first few renames onto the file c fail.
func blocking(goos string, times int, waited *time.Duration) renamer {
	rename := func(from, to string) error {
		if to == "c" && times > 0 {
			times--
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: sharingViolation}
		}
		return os.Rename(from, to)
	}
	return renamer{goos: goos, rename: rename, sleep: func(pause time.Duration) { *waited += pause }}
}

func TestABlockedRenameIsRetriedOnWindowsOrElseRolledBack(t *testing.T) {
	written := []string{"a=1", "b=2", "c=3"}
	untouched := []string{"a=old", "c=old"}
	for _, c := range []struct {
		goos    string
		times   int
		waits   time.Duration
		want    []string
		message string
	}{
		{"windows", 3, 7 * time.Millisecond, written, "<nil>"},
		{"windows", 1000, 2023 * time.Millisecond, untouched, "close the program that has it open"},
		{"linux", 1, 0, untouched, "cannot write c"},
	} {
		t.Chdir(t.TempDir())
		must(t, os.WriteFile("a", []byte("old"), 0o666))
		must(t, os.WriteFile("c", []byte("old"), 0o666))
		var waited time.Duration
		files := []File{{"a", []byte("1")}, {"b", []byte("2")}, {"c", []byte("3")}}
		err := blocking(c.goos, c.times, &waited).write(files)
		if !strings.Contains(fmt.Sprint(err), c.message) || waited != c.waits {
			t.Errorf("%+v: got %v after %s", c, err, waited)
		}
		holds(t, c.want...)
	}
}
