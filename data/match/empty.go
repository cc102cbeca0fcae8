package match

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

// checkWindow refuses a window without results, and says which dates do have some.
func (c *collection) checkWindow() error {
	if c.windowHasResults() {
		return nil
	}
	return &EmptyError{Message: c.whyEmpty(), Warnings: tidy(c.warnings)}
}

func (c *collection) whyEmpty() string {
	var paths []string
	for _, s := range c.sources {
		paths = append(paths, s.paths...)
	}
	where := strings.Join(paths, ", ")
	dates := slices.Concat(c.dates, c.unread())
	switch {
	case len(dates) == 0 && len(c.undated) > 0:
		const remedy = "add a date column or a date: line, or put them in a folder named for the day"
		return fmt.Sprintf("the results in %s have no dates; %s. `variance` and `compare` work without", where, remedy)
	case len(dates) == 0:
		const remedy = "check the path and any warning above; docs/formats.md lists the formats"
		return fmt.Sprintf("no readable result in %s; %s", where, remedy)
	case c.FirstBuild != "":
		const message = "no result in builds %s..%s; there are results on %s; change --builds, or use --from and --to"
		return fmt.Sprintf(message, c.FirstBuild, c.LastBuild, spellDates(dates))
	}
	const message = "no result from %s to %s; there are results on %s; change --from and --to"
	return fmt.Sprintf(message, c.window.From, max(c.window.From, c.window.To), spellDates(dates))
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
