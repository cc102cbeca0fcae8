package git

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"plumbline/data/safefile"
)

const handleKey = "plumbline.handle"

// Identity is who the user is.
type Identity struct {
	Name   string
	Chosen bool // the user said so; otherwise it is git's user.name, or the login name
}

// Who returns git's plumbline.handle, or else user.name.
func Who() Identity {
	handle := here.ask("config", "--get", handleKey)
	if path, err := handleFile(); handle == "" && err == nil && Top() == "" {
		saved, _ := os.ReadFile(path)
		handle = strings.TrimSpace(string(saved))
	}
	if handle != "" {
		return Identity{Name: handle, Chosen: true}
	}
	name := here.ask("config", "--get", "user.name")
	return Identity{Name: cmp.Or(name, os.Getenv("USER"), os.Getenv("USERNAME"), "unknown")}
}

// handleFile stands in for git's configuration outside a repository.
func handleFile() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "plumbline", "handle"), err
}

// Remember saves the user's handle in the repository's own configuration, which is never committed.
func Remember(handle string) error {
	if Top() != "" {
		if _, err := here.run("config", "--local", "--", handleKey, handle); err != nil {
			return fmt.Errorf("git cannot save %s: %w; use --as instead", handleKey, err)
		}
		return nil
	}
	path, err := handleFile()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return fmt.Errorf("cannot remember who you are: %w; use --as instead", err)
	}
	return safefile.Write(safefile.File{Path: path, Content: []byte(handle + "\n")})
}
