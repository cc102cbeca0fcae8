package baseline

import (
	"fmt"

	"plumbline/model"
)

// Harness is the program whose results a file holds. The zero Harness is none.
type Harness struct {
	Name string
	// MayBeBaseline means that a baseline file could have the very same content.
	MayBeBaseline bool
}

// checkHarness refuses a harness's results, unless a layout fits them and they may as well be baselines.
func (d *Document) checkHarness(fitsLayout bool) error {
	if d.formats.HarnessOf == nil {
		return nil
	}
	d.harness = d.formats.HarnessOf(d.Raw)
	if d.harness.Name == "" || d.harness.MayBeBaseline && fitsLayout {
		return nil
	}
	const remedy = "give it with --results, or read it through a [[layout]]"
	return fmt.Errorf("%w: it holds results (%s); %s", ErrNotBaseline, d.harness.Name, remedy)
}

// LikeResults warns of each document that may as well hold a harness's results.
func LikeResults(documents []*Document) []model.Warning {
	const doubt = "it looks like results (%s), but is read as {model: {config: {metric: number}}}; " +
		"give it with --results, or read it through a [[layout]]"
	var warnings []model.Warning
	for _, d := range documents {
		if d.harness.Name != "" {
			warnings = append(warnings, model.Warning{File: d.Name, Message: fmt.Sprintf(doubt, d.harness.Name)})
		}
	}
	return warnings
}
