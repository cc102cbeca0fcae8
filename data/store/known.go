package store

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
)

// KnownFolder holds a project's known regressions, one file each. A file is named for its content
// when it is made, so two branches never add different files of one name.
type KnownFolder struct {
	Home Home
	// List is the same pointer until the folder changes.
	List *incident.KnownList
	// Damaged names each file that could not be read, and why.
	Damaged []model.Warning

	records []knownRecord
	// inherited are those that reviews of format 1 keep. The release that saved them wrote no files.
	inherited []*incident.Known
	listing   string // the names, sizes and times of the files that were last read
}

// Known reads the project's known regressions.
func (h Home) Known() *KnownFolder {
	f := &KnownFolder{Home: h}
	for _, saved := range List(string(h)) {
		if saved.format != 1 {
			continue
		}
		if _, old, err := Open(saved.Dir); err == nil {
			f.inherited = append(f.inherited, old.NewlyKnown(old.Rows(), nil)...)
		}
	}
	f.Reload()
	return f
}

// Dir is the folder's path.
func (f *KnownFolder) Dir() string { return f.Home.path(knownFolder) }

// Reload reads the folder, if it has changed.
func (f *KnownFolder) Reload() {
	entries, _ := os.ReadDir(f.Dir()) // most projects have none
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || strings.EqualFold(filepath.Ext(entry.Name()), ".md")
	})
	var listing strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(&listing, entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	if f.List != nil && listing.String() == f.listing {
		return
	}
	*f = KnownFolder{Home: f.Home, inherited: f.inherited, listing: listing.String()}
	var tracked []*incident.Known
	for _, entry := range entries {
		path := filepath.Join(f.Dir(), entry.Name())
		record, err := readKnown(path)
		if err != nil {
			message := fmt.Sprintf("this known regression is left out: %v; restore it with git, or delete it", err)
			f.Damaged = append(f.Damaged, model.Warning{File: filepath.ToSlash(path), Message: message})
			continue
		}
		f.records = append(f.records, record)
		if !record.Untracked {
			tracked = append(tracked, &record.Known)
		}
	}
	f.List = incident.NewKnownList(append(f.unfiled(), tracked...))
}

// unfiled returns the part of the inherited regressions that no file speaks of.
func (f *KnownFolder) unfiled() []*incident.Known {
	type origin struct {
		review string
		series model.Address
	}
	filed := map[origin]bool{}
	for _, record := range f.records {
		for _, series := range record.Series {
			filed[origin{record.Review, series.Address}] = true
		}
	}
	var unfiled []*incident.Known
	for _, regression := range f.inherited {
		rest := *regression
		rest.Series = model.Without(rest.Series, func(series incident.KnownSeries) bool {
			return filed[origin{rest.Review, series.Address}]
		})
		if len(rest.Series) > 0 {
			unfiled = append(unfiled, &rest)
		}
	}
	return unfiled
}

// Meant lists the slowdowns that pull requests have accepted, but for those in the files of some names.
func (f *KnownFolder) Meant(except []string) *incident.KnownList {
	var meant []*incident.Known
	for _, record := range f.records {
		if record.Meant && !slices.Contains(except, record.name) {
			meant = append(meant, &record.Known)
		}
	}
	return incident.NewKnownList(meant)
}

func (f *KnownFolder) add(regressions []*incident.Known, untracked bool) error {
	e := edit{Write: map[string]string{}}
	for _, regression := range regressions {
		content := knownRecord{Known: *regression, Untracked: untracked}.encode()
		digest := sha256.Sum256(content)
		name := strings.TrimPrefix(fmt.Sprintf("%s-%x.toml", readableStem(regression.ID), digest[:4]), "-")
		e.Write[knownFolder+"/"+name] = string(content)
	}
	defer f.Reload()
	return f.Home.save(e)
}

// Track saves regressions as the newest word on their series, even if another was said in the same second.
func (f *KnownFolder) Track(regressions ...*incident.Known) error {
	var newest time.Time
	for _, record := range f.records {
		if at, err := time.Parse(time.RFC3339, record.At); err == nil && at.After(newest) {
			newest = at
		}
	}
	for _, regression := range regressions {
		if at, err := time.Parse(time.RFC3339, regression.At); err == nil && !at.After(newest) {
			regression.At = newest.Add(time.Second).Format(time.RFC3339)
		}
	}
	return f.add(regressions, false)
}

// FileInherited gives the inherited regressions their files, so that they outlive the reviews that they came from.
func (f *KnownFolder) FileInherited() error { return f.add(f.unfiled(), false) }

// revise lets change alter each tracked series, and keeps those of which it reports true.
// A file that is left with none is deleted.
func (f *KnownFolder) revise(change func(*incident.Known, *incident.KnownSeries) (keep bool)) error {
	if err := f.FileInherited(); err != nil {
		return err
	}
	e := edit{Write: map[string]string{}}
	for _, record := range f.records {
		var kept []incident.KnownSeries
		for _, series := range record.Series {
			if record.Untracked || change(&record.Known, &series) {
				kept = append(kept, series)
			}
		}
		if name := knownFolder + "/" + record.name; len(kept) == 0 {
			e.Remove = append(e.Remove, name)
		} else if !slices.Equal(kept, record.Series) {
			record.Series = kept
			e.Write[name] = string(record.encode())
		}
	}
	defer f.Reload()
	return e.makeIn(string(f.Home))
}

// NoteRecoveries writes down which series the rows show to have recovered, so that a relapse is news however late.
func (f *KnownFolder) NoteRecoveries(rows []*model.Row) error {
	rowOf := incident.RowFinder(rows)
	return f.revise(func(known *incident.Known, series *incident.KnownSeries) bool {
		if row := rowOf(*series); row != nil && known.StateOf(*series, row) == incident.Mended {
			series.Recovered = true
		}
		return true
	})
}

// Follow brings the known regressions into line with what a patch did to a review.
func (f *KnownFolder) Follow(before, after *review.Review, patch review.Patch) error {
	withdrawn, kept := after.KeptSince(before, patch)
	if len(withdrawn)+len(kept) == 0 {
		return nil
	}
	err := f.revise(func(known *incident.Known, series *incident.KnownSeries) bool {
		return known.Review != after.Name || !slices.ContainsFunc(withdrawn, series.Is)
	})
	if err != nil {
		return err
	}
	f.inherited = slices.DeleteFunc(f.inherited, func(r *incident.Known) bool { return r.Review == after.Name })
	f.List = nil // it had what was withdrawn, by inheritance
	f.Reload()
	return f.Track(after.NewlyKnown(kept, f.List)...)
}

// Untrack forgets what some regressions say: the series of their models, under their ids.
func (f *KnownFolder) Untrack(regressions []*incident.Known) error {
	err := f.revise(func(known *incident.Known, series *incident.KnownSeries) bool {
		return !slices.ContainsFunc(regressions, func(other *incident.Known) bool {
			return other.ID == known.ID && slices.Contains(other.Models(), series.Model)
		})
	})
	if err != nil {
		return err
	}
	return f.add(f.unfiled(), true)
}
