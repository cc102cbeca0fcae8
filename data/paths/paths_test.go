package paths

import (
	"path/filepath"
	"testing"
)

func TestContains(t *testing.T) {
	for location, want := range map[string]bool{"a": true, "a/b/c": true, "ab": false, ".": false, "a/../b": false} {
		if got := Contains("a", filepath.FromSlash(location)); got != want {
			t.Errorf("%s: %v, want %v", location, got, want)
		}
	}
}

func TestIgnored(t *testing.T) {
	for name, want := range map[string]bool{".git": true, "node_modules": true, "__MACOSX": true, "a.json": false} {
		if got := Ignored(name); got != want {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}
