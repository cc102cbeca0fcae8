package series

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/model"
)

// Warn adds to the warnings.
func (a *Archive) Warn(warnings ...model.Warning) { a.warnings = append(a.warnings, warnings...) }

// Header describes the window, the rule, and what could not be read.
func (a *Archive) Header() model.Header {
	rule, _ := a.Terms(config.Model{}, "")
	return model.Header{
		Name:         a.Window.To.String(),
		Window:       a.Window,
		Rule:         rule,
		Warnings:     tidy(slices.Clone(a.warnings)),
		Links:        model.Links(a.Config.Links),
		OneHardware:  a.Hardware != "",
		UnreadBefore: a.unreadBefore(),
	}
}

// tidy puts the skipped files first, and makes the order independent of the order of reading.
func tidy(warnings []model.Warning) []model.Warning {
	slices.SortFunc(warnings, func(a, b model.Warning) int {
		switch {
		case a.Skipped && !b.Skipped:
			return -1
		case b.Skipped && !a.Skipped:
			return 1
		}
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(warnings)
}

// WarnOfUndated names the files whose runs have no place in a history.
func (a *Archive) WarnOfUndated() {
	const message = "skipped: its runs have no date; " +
		"add a date column or a date: line, or put it in a folder named for the day"
	for _, file := range a.undated {
		a.Warn(model.Warning{File: file, Message: message, Skipped: true})
	}
}
