package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/spread"
)

func (a *application) compareCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "compare",
		Short: "Set engines, hardware, configs, builds, or before and after side by side",
		Long: `Compare the variants of each config, with ratios, and 95% intervals where there are repeats. It needs
results alone, dated or not. --before and --after each take a range of builds or of dates, or a single one.`,
		Example: `  plumbline compare --results matrix.json --metric images_per_minute
  plumbline compare --by hardware --reference H100
  plumbline compare --by config --model BAGEL --metric latency_mean
  plumbline compare --before 10852..10958 --after 11012..11204`,
	}
	var comparison app.Comparison
	metrics := metricFlag(command)
	a.addRepoFlag(command)
	choiceFlag(command, &comparison.Axis, "by",
		"`AXIS` to set side by side: engine, profile, hardware, start, build or config (default: whatever differs)",
		spread.Axes...)
	set := command.Flags()
	set.StringVar(&comparison.Reference, "reference", "", "the `VARIANT` that ratios are taken to (default: the first)")
	before := set.String("before", "", "the builds or dates `A..B` before a change")
	after := set.String("after", "", "the builds or dates `C..D` after it")
	command.RunE = func(*cobra.Command, []string) (err error) {
		comparison.Metrics = *metrics
		if *before != "" || *after != "" {
			if comparison.Axis != spread.Auto || *before == "" || *after == "" || a.project.Inputs.NamesWindow() {
				return usageError(command, errors.New("give both --before and --after, and no --by or window"))
			}
			if comparison.Before, comparison.After, err = a.parseBeforeAndAfter(*before, *after); err != nil {
				return err
			}
		}
		compared, err := a.services.Measuring.Compare(a.ctx, comparison)
		a.tellWindow(compared.Measured)
		if err != nil {
			return err
		}
		return a.print(a.out.Compare(compared.Header, compared.Tables))
	}
	return command
}

func (a *application) parseBeforeAndAfter(beforeText, afterText string) (before, after model.Window, err error) {
	before, beforeErr := a.parseRange("before", beforeText)
	after, afterErr := a.parseRange("after", afterText)
	switch {
	case beforeErr != nil || afterErr != nil:
		err = cmp.Or(beforeErr, afterErr)
	case before.OnlyBuilds != after.OnlyBuilds:
		err = errors.New("--before and --after must both be builds, or both be dates")
	case !before.OnlyBuilds && before.From <= after.To && after.From <= before.To:
		err = fmt.Errorf("--before %s and --after %s overlap; no run may be on both sides", beforeText, afterText)
	}
	return before, after, err
}

var writtenAsDate = regexp.MustCompile(`^\s*\d+[-/.]\d+[-/.]\d+[^@]*$`)

// parseRange reads A..B, or a single A, as dates if it is written like one, and otherwise as builds.
func (a *application) parseRange(flag, text string) (span model.Window, err error) {
	if !strings.Contains(text, "..") {
		text += ".." + text
	}
	if !writtenAsDate.MatchString(text) {
		span.OnlyBuilds = true
		if span.FirstBuild, span.LastBuild, err = parseBuilds(text); err != nil {
			err = fmt.Errorf("--%s %q: %w", flag, text, err)
		}
		return span, err
	}
	first, last, _ := strings.Cut(text, "..")
	if err := a.parseDate(flag, first, &span.From); err != nil {
		return span, err
	}
	err = a.parseDate(flag, last, &span.To)
	if err == nil && span.From > span.To {
		err = fmt.Errorf("--%s %q is not a range; write it as 2026-06-01..2026-06-03", flag, text)
	}
	return span, err
}
