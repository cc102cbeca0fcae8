package app

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"plumbline/data/config"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/known"
	"plumbline/model/review"
)

// tracker is a project's known regressions: those in its folder, and those that reviews of format 1 keep.
// The release that saved such a review wrote no files for them.
type tracker struct {
	folder    store.KnownFolder
	inherited []*known.Regression // from reviews of format 1
	list      *known.List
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
			regressions = append(regressions, record.Regression)
		}
	}
	t.list = known.NewList(regressions)
}

// unfiled returns the part of the inherited regressions that no file speaks of.
func (t *tracker) unfiled() []*known.Regression {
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
	var unfiled []*known.Regression
	for _, regression := range t.inherited {
		rest := *regression
		rest.Series = slices.DeleteFunc(slices.Clone(rest.Series), func(series known.Series) bool {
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
	return t.folder.MarkRecovered(func(record store.KnownRecord, series known.Series) bool {
		at := slices.IndexFunc(rows, series.Is)
		return at >= 0 && record.StateOf(series, rows[at]) == known.Recovered
	})
}

func (t *tracker) add(regressions []*known.Regression) error {
	records := make([]store.KnownRecord, len(regressions))
	for i, regression := range regressions {
		records[i].Regression = regression
	}
	defer t.reload()
	return t.folder.Add(records...)
}

// track saves regressions as the newest word on their series, even if another was said in the same second.
func (t *tracker) track(regressions []*known.Regression) error {
	for _, regression := range regressions {
		for _, record := range t.folder.Records {
			at, err := time.Parse(time.RFC3339, record.At)
			if err == nil && record.At >= regression.At && record.Overlaps(regression) {
				regression.At = at.Add(time.Second).Format(time.RFC3339)
			}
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
	t.inherited = slices.DeleteFunc(t.inherited, func(r *known.Regression) bool { return r.Review == after.Name })
	err := t.folder.Remove(func(record store.KnownRecord, series known.Series) bool {
		return record.Review == after.Name && slices.ContainsFunc(changes.Withdrawn, series.Is)
	})
	if err != nil {
		return err
	}
	t.reload()
	return t.track(after.NewlyKnown(changes.Kept, t.list))
}

// untrack forgets the regression with an id, and returns it.
func (t *tracker) untrack(id string) (*known.Regression, error) {
	all := t.list.All()
	at := slices.IndexFunc(all, func(regression *known.Regression) bool { return regression.ID == id })
	if at < 0 {
		return nil, fmt.Errorf("no known regression has the id %q; `plumbline track --list` shows them", id)
	}
	if err := t.adopt(); err != nil {
		return nil, err
	}
	defer t.reload()
	err := t.folder.Remove(func(record store.KnownRecord, _ known.Series) bool { return record.ID == id })
	if err != nil {
		return nil, err
	}
	t.reload()
	var marks []store.KnownRecord
	for _, regression := range t.unfiled() {
		marks = append(marks, store.KnownRecord{Regression: regression, Untracked: true})
	}
	return all[at], t.folder.Add(marks...)
}
