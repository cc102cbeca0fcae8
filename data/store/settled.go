package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"plumbline/data/safefile"
	"plumbline/model"
)

// SettledFolder holds a file for each warning that a project no longer wants to see. The file is named for the
// warning's id, and two branches that settle one warning write the same bytes.
type SettledFolder string

// SettledIn returns the folder that lies beside a project's reviews.
func SettledIn(reviews string) SettledFolder { return SettledFolder(filepath.Join(reviews, "settled")) }

const settledExtension = ".txt"

// IDs returns the ids of the settled warnings.
func (f SettledFolder) IDs() map[string]bool {
	entries, _ := os.ReadDir(string(f)) // most projects have none
	ids := map[string]bool{}
	for _, entry := range entries {
		if id, isOne := strings.CutSuffix(entry.Name(), settledExtension); isOne {
			ids[id] = true
		}
	}
	return ids
}

// Set settles a warning, or takes that back.
func (f SettledFolder) Set(warning model.Warning, settled bool) error {
	dir := string(f)
	path := filepath.Join(dir, warning.ID()+settledExtension)
	if err := refuseLink(dir); err != nil {
		return err
	}
	if !settled {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	about := cmp.Or(warning.Topic, warning.Message)
	if warning.Skipped {
		about = "skipped: " + warning.File // the cause may quote the file
	}
	if err := makeFolder(dir); err != nil {
		return err
	}
	return safefile.Write(
		safefile.File{Path: filepath.Join(dir, gitignoreFile), Content: []byte("!*.txt\n!/.gitignore\n")},
		safefile.File{Path: path, Content: []byte(about + "\n")},
	)
}
