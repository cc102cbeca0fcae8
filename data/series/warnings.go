package series

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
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

// EmptyError says that there is nothing to judge, and carries the warnings that may explain it.
type EmptyError struct {
	Message  string
	Warnings []model.Warning
}

func (e *EmptyError) Error() string { return e.Message }

// CheckWindow refuses a window without results, and says which dates do have some.
func (a *Archive) CheckWindow() error {
	if a.windowHasResults() || len(a.Trials) > 0 {
		return nil
	}
	return &EmptyError{Message: a.whyEmpty(), Warnings: tidy(a.warnings)}
}

func (a *Archive) whyEmpty() string {
	var paths []string
	for _, s := range a.Sources {
		paths = append(paths, s.paths...)
	}
	where := strings.Join(paths, ", ")
	dates := slices.Concat(a.dates, a.older)
	switch {
	case len(dates) == 0 && len(a.undated) > 0:
		const remedy = "add a date column or a date: line, or put them in a folder named for the day"
		return fmt.Sprintf("the results in %s have no dates; %s. `variance` and `compare` work without", where, remedy)
	case len(dates) == 0:
		const remedy = "check the path and any warning above; docs/formats.md lists the formats"
		return fmt.Sprintf("no readable result in %s; %s", where, remedy)
	case a.FirstBuild != "":
		const message = "no result in builds %s..%s; there are results on %s; change --builds, or use --from and --to"
		return fmt.Sprintf(message, a.FirstBuild, a.LastBuild, spellDates(dates))
	}
	const message = "no result from %s to %s; there are results on %s; change --from and --to"
	return fmt.Sprintf(message, a.Window.From, max(a.Window.From, a.Window.To), spellDates(dates))
}

// spellDates lists the newest few stretches of days.
func spellDates(dates []model.Date) string {
	const shown = 6
	var spans []string
	for _, span := range slices.Backward(model.DateSpans(slices.Sorted(slices.Values(dates)))) {
		text := span[0].String()
		if span[1] != span[0] {
			text += " to " + span[1].String()
		}
		spans = append(spans, text)
	}
	return words.Some(spans, shown, ", ")
}

// NoHardwareError says that --hardware has left no series.
func (a *Archive) NoHardwareError() error {
	return fmt.Errorf("no result is for hardware %q; leave --hardware out to see which there are", a.Hardware)
}

// Doubts gathers mixtures, so that each cause gets one warning however many series it touches.
type Doubts map[cause]*doubt

type cause struct {
	kind  model.MixtureKind
	name  string
	apart bool
}

type doubt struct {
	mixture model.Mixture
	series  map[string]bool
}

// Add notes the mixtures of a series, which it names by model and config.
func (d Doubts) Add(series string, mixtures ...model.Mixture) {
	for _, mixture := range mixtures {
		key := cause{mixture.Kind, mixture.Name, mixture.Apart}
		if key.name == "" {
			key.name = fmt.Sprintf("%q", mixture.Values)
		}
		if d[key] == nil {
			d[key] = &doubt{mixture: mixture, series: map[string]bool{}}
		}
		own := d[key]
		own.series[series] = true
		own.mixture.Values = model.SortedSet(slices.Concat(own.mixture.Values, mixture.Values))
	}
}

// Warnings gives each cause with its remedy.
func (d Doubts) Warnings() []model.Warning {
	var warnings []model.Warning
	for _, own := range d {
		series := words.Some(sortedKeys(own.series), 3, ", ")
		message := fmt.Sprintf("%s: %s; %s", series, explain.Mixture(own.mixture), explain.MixtureAdvice(own.mixture))
		warnings = append(warnings, model.Warning{Message: message})
	}
	return warnings
}
