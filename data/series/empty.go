package series

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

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
