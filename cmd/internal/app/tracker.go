package app

import (
	"path/filepath"
	"slices"
	"time"

	"plumbline/data/config"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
)

// tracker is a project's known regressions: those in its folder, and those that reviews of format 1 keep.
// The release that saved such a review wrote no files for them.
type tracker struct {
	folder    store.KnownFolder
	inherited []*incident.Known // from reviews of format 1
	list      *incident.KnownList
}

// openTracker reads the known regressions of the project that a review, if one is given, belongs to.
func openTracker(settings *config.Config, reviewDir string, listener Listener) *tracker {
	home := reviewsFolder(settings, reviewDir)
	t := &tracker{folder: store.KnownFolder{Dir: filepath.Join(home, store.KnownFolderName)}}
	for _, saved := range store.List(home) {
		if saved.Format != 1 {
			continue
		}
		if _, old, err := store.Open(saved.Dir); err == nil {
			t.inherited = append(t.inherited, old.NewlyKnown(old.Rows(), nil)...)
		}
	}
	t.folder.Load()
	t.index()
	listener.Warn(t.folder.Damaged...)
	return t
}

// reviewsFolder is the configured one, unless the review lies in another project's.
func reviewsFolder(settings *config.Config, reviewDir string) string {
	parent := filepath.Dir(reviewDir)
	if reviewDir != "" && (settings == nil || filepath.Base(parent) == config.DefaultReviews) {
		return parent
	}
	return settings.Reviews
}

func (t *tracker) reload() {
	if t.folder.Load() {
		t.index()
	}
}

func (t *tracker) index() {
	regressions := t.unfiled()
	for _, record := range t.folder.Records {
		if !record.Untracked {
			regressions = append(regressions, record.Known)
		}
	}
	t.list = incident.NewKnownList(regressions)
}

// unfiled returns the part of the inherited regressions that no file speaks of.
func (t *tracker) unfiled() []*incident.Known {
	type origin struct {
		review string
		series model.Address
	}
	filed := map[origin]bool{}
	for _, record := range t.folder.Records {
		for _, series := range record.Series {
			filed[origin{record.Review, series.Address}] = true
		}
	}
	var unfiled []*incident.Known
	for _, regression := range t.inherited {
		rest := *regression
		rest.Series = slices.DeleteFunc(slices.Clone(rest.Series), func(series incident.KnownSeries) bool {
			return filed[origin{rest.Review, series.Address}]
		})
		if len(rest.Series) > 0 {
			unfiled = append(unfiled, &rest)
		}
	}
	return unfiled
}

// adopt gives the inherited regressions their files, so that they outlive the reviews that they came from.
func (t *tracker) adopt() error { return t.add(t.unfiled()) }

// noteRecoveries writes down which series the rows show to have recovered, so that a relapse is news however late.
func (t *tracker) noteRecoveries(rows []*model.Row) error {
	defer t.reload()
	rowOf := incident.RowFinder(rows)
	return t.folder.MarkRecovered(func(record store.KnownRecord, series incident.KnownSeries) bool {
		row := rowOf(series)
		return row != nil && record.StateOf(series, row) == incident.Mended
	})
}

func (t *tracker) add(regressions []*incident.Known) error {
	records := make([]store.KnownRecord, len(regressions))
	for i, regression := range regressions {
		records[i].Known = regression
	}
	defer t.reload()
	return t.folder.Add(records...)
}

// track saves regressions as the newest word on their series, even if another was said in the same second.
func (t *tracker) track(regressions []*incident.Known) error {
	var newest time.Time
	for _, record := range t.folder.Records {
		if at, err := time.Parse(time.RFC3339, record.At); err == nil && at.After(newest) {
			newest = at
		}
	}
	for _, regression := range regressions {
		if at, err := time.Parse(time.RFC3339, regression.At); err == nil && !at.After(newest) {
			regression.At = newest.Add(time.Second).Format(time.RFC3339)
		}
	}
	return t.add(regressions)
}

// follow brings the known regressions into line with what a patch did to a review.
func (t *tracker) follow(before, after *review.Review, patch review.Patch) error {
	changes := after.KnownChangesSince(before, patch)
	if len(changes.Withdrawn)+len(changes.Kept) == 0 {
		return nil
	}
	if err := t.adopt(); err != nil {
		return err
	}
	t.inherited = slices.DeleteFunc(t.inherited, func(r *incident.Known) bool { return r.Review == after.Name })
	err := t.folder.Remove(func(record store.KnownRecord, series incident.KnownSeries) bool {
		return record.Review == after.Name && slices.ContainsFunc(changes.Withdrawn, series.Is)
	})
	if err != nil {
		return err
	}
	t.reload()
	return t.track(after.NewlyKnown(changes.Kept, t.list))
}

// untrack forgets what some regressions say: the series of their models, under their ids.
func (t *tracker) untrack(regressions []*incident.Known) error {
	if err := t.adopt(); err != nil {
		return err
	}
	defer t.reload()
	err := t.folder.Remove(func(record store.KnownRecord, series incident.KnownSeries) bool {
		return slices.ContainsFunc(regressions, func(known *incident.Known) bool {
			return known.ID == record.ID && slices.Contains(known.Models(), series.Model)
		})
	})
	if err != nil {
		return err
	}
	t.reload()
	var marks []store.KnownRecord
	for _, regression := range t.unfiled() {
		marks = append(marks, store.KnownRecord{Known: regression, Untracked: true})
	}
	return t.folder.Add(marks...)
}
