package store

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/incident"
)

// KnownFolderName is the folder of known regressions, beside the reviews.
const KnownFolderName = "known"

// KnownRecord is one file of known regressions.
type KnownRecord struct {
	*incident.Known
	Untracked bool

	path string
}

// FileName is that of the record's file.
func (r KnownRecord) FileName() string { return filepath.Base(r.path) }

// KnownFolder holds a project's known regressions, one file each. A file is named for its content
// when it is made, so two branches never add different files of one name.
type KnownFolder struct {
	Dir     string
	Records []KnownRecord
	// Damaged names each file that could not be read, and why.
	Damaged []model.Warning

	listing string // the names, sizes and times of the files that were last read
}

// Load reads the folder if it has changed, and reports whether it had.
func (f *KnownFolder) Load() bool {
	entries, _ := os.ReadDir(f.Dir) // most projects have none
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || strings.EqualFold(filepath.Ext(entry.Name()), ".md")
	})
	var listing strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(&listing, entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	if listing.String() == f.listing {
		return false
	}
	*f = KnownFolder{Dir: f.Dir, listing: listing.String()}
	for _, entry := range entries {
		path := filepath.Join(f.Dir, entry.Name())
		record, err := readKnown(path)
		if err != nil {
			message := fmt.Sprintf("this known regression is left out: %v; restore it with git, or delete it", err)
			f.Damaged = append(f.Damaged, model.Warning{File: filepath.ToSlash(path), Message: message})
			continue
		}
		f.Records = append(f.Records, record)
	}
	return true
}

func readKnown(path string) (KnownRecord, error) {
	raw, err := textfile.Read(path)
	if err != nil {
		return KnownRecord{}, textfile.Cause(err)
	}
	record, err := decodeKnown(raw)
	record.path = path
	return record, err
}

// Add saves new records. One that is there already is written again as it is.
func (f *KnownFolder) Add(records ...KnownRecord) error {
	if len(records) == 0 {
		return nil
	}
	if err := cmp.Or(refuseLink(f.Dir), makeFolder(f.Dir)); err != nil {
		return err
	}
	// A project may ignore whole kinds of file.
	files := []safefile.File{{Path: filepath.Join(f.Dir, gitignoreFile), Content: []byte("!*.toml\n!/.gitignore\n")}}
	for _, record := range records {
		content := encodeKnown(record)
		digest := sha256.Sum256(content)
		name := strings.TrimPrefix(fmt.Sprintf("%s-%x.toml", readableStem(record.ID), digest[:4]), "-")
		files = append(files, safefile.File{Path: filepath.Join(f.Dir, name), Content: content})
	}
	return safefile.Write(files...)
}

// Remove takes the series that pass a test out of their records, and deletes a record that is left with none.
func (f *KnownFolder) Remove(test func(KnownRecord, incident.KnownSeries) bool) error {
	for _, record := range f.Records {
		rest := *record.Known
		passes := func(series incident.KnownSeries) bool { return test(record, series) }
		rest.Series = slices.DeleteFunc(slices.Clone(rest.Series), passes)
		if record.Untracked || len(rest.Series) == len(record.Series) {
			continue
		}
		record.Known = &rest
		if err := f.rewrite(record); err != nil {
			return err
		}
	}
	return nil
}

// MarkRecovered notes in their records that the series that pass a test have recovered.
func (f *KnownFolder) MarkRecovered(test func(KnownRecord, incident.KnownSeries) bool) error {
	for _, record := range f.Records {
		marked := *record.Known
		marked.Series = slices.Clone(marked.Series)
		for i, series := range marked.Series {
			marked.Series[i].Recovered = series.Recovered || test(record, series)
		}
		if record.Untracked || slices.Equal(marked.Series, record.Series) {
			continue
		}
		record.Known = &marked
		if err := f.rewrite(record); err != nil {
			return err
		}
	}
	return nil
}

func (f *KnownFolder) rewrite(record KnownRecord) error {
	if err := refuseLink(f.Dir); err != nil {
		return err
	}
	if len(record.Series) > 0 {
		return safefile.Write(safefile.File{Path: record.path, Content: encodeKnown(record)})
	}
	if err := os.Remove(record.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot delete %s: %w; check that its folder is writable", record.path, textfile.Cause(err))
	}
	return nil
}
