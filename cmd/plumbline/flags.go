package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/cli"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// flags holds the common flags that need more than pflag's own parsing.
type flags struct {
	from, to, builds, format, policy, dateOrder string
	margin, relaxUpTo, minRuns, historyWeeks    string
	maxFailed                                   string
}

func (a *application) addFlags(root *cobra.Command) {
	f := &a.raw
	in := &a.project.Inputs
	set := root.PersistentFlags()
	set.SortFlags = false
	root.Flags().SortFlags = false
	set.StringVar(&in.Config, "config", "", "configuration `FILE` (default: the nearest plumbline.toml)")
	set.StringArrayVar(&in.Baselines, "baselines", nil, "baseline folder or file; repeat for more `PATH`s")
	set.StringArrayVar(&in.Results, "results", nil, "results folder or file; repeat for more `PATH`s")
	set.StringVar(&a.project.ReviewDir, "review", "", "the review's `DIR` (default: the one started last)")
	set.StringVar(&f.from, "from", "", "first `DATE` of the window")
	set.StringVar(&f.to, "to", "", "last `DATE` of the window (default: that of the newest result)")
	set.StringVar(&f.builds, "builds", "", "the window as a range of builds, `A..B`")
	set.StringVar(&f.historyWeeks, "history-weeks", "",
		"`N` weeks of history before the window's end; 0 for all (default 12)")
	set.StringArrayVar(&in.Models, "model", nil, "only this `MODEL`; repeat for more")
	set.StringVar(&in.Hardware, "hardware", "", "only this `HARDWARE`; if no baseline names it, it is the default")
	set.StringVar(&f.policy, "policy", "", "`POLICY`: ratchet (default) or guard")
	set.StringVar(&f.margin, "margin", "", "`PCT` by which ratchet is stricter than the mean (default 5)")
	set.StringVar(&f.minRuns, "min-runs", "", "`N` valid runs that a candidate needs (default 5)")
	set.StringVar(&f.relaxUpTo, "relax-up-to", "", "`PCT` by which a proposal may loosen a baseline (default 0)")
	set.StringVar(&f.dateOrder, "date-order", "", "`ORDER` of a date such as 03/04/2026: dmy or mdy")
	set.StringVar(&in.Read.Decimal, "decimal", "", "decimal `MARK` of a number such as 1,234: . or ,")
	set.StringVar(&f.maxFailed, "max-failed", "", "`PCT` of its requests that a run may lose and count (default 0)")
	set.StringVar(&a.as, "as", "", "your `NAME` (default: git's plumbline.handle, else user.name)")
	set.StringVar(&f.format, "format", string(cli.Table), "`FORMAT`: table, json, csv or markdown")
	set.BoolVar(&a.project.Strict, "strict", false, "a skipped file is an error")

	complete(root, "format", cli.Formats)
	complete(root, "policy", model.Policies())
	complete(root, "date-order", []quantity.DateOrder{quantity.DayFirst, quantity.MonthFirst})
	_ = root.RegisterFlagCompletionFunc("model", a.completeModel)
}

func complete[T ~string](command *cobra.Command, flag string, choices []T) {
	offer := cobra.FixedCompletions(spell(choices), cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc(flag, offer)
}

func spell[T ~string](choices []T) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return names
}

// choose resolves a flag's value among its choices, ignoring case.
func choose[T ~string](flag, text string, choices []T) (T, error) {
	choice := T(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(choices, choice) {
		return "", fmt.Errorf("--%s %q is unknown; choose from %s", flag, text, strings.Join(spell(choices), ", "))
	}
	return choice, nil
}

func chooseEach[T ~string](flag string, texts []string, choices []T) ([]T, error) {
	chosen := make([]T, len(texts))
	for i, text := range texts {
		var err error
		if chosen[i], err = choose(flag, text, choices); err != nil {
			return nil, err
		}
	}
	return chosen, nil
}

func (a *application) completeModel(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range a.services.Reviews.ModelNames() {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) && name == words.Clean(name) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (a *application) parseFlags() (err error) {
	f := a.raw
	in := &a.project.Inputs
	in.Rule.Policy = model.Policy(strings.ToLower(f.policy))
	in.Read.DateOrder = quantity.DateOrder(strings.ToLower(f.dateOrder))
	if a.out.Format, err = choose("format", f.format, cli.Formats); err != nil {
		return err
	}
	if f.builds != "" {
		if in.FirstBuild, in.LastBuild, err = parseBuilds("builds", f.builds); err != nil {
			return err
		}
	}
	return cmp.Or(
		a.parseDate("from", f.from, &in.From),
		a.parseDate("to", f.to, &in.To),
		parseNumber("margin", f.margin, &in.Rule.MarginPct),
		parseNumber("relax-up-to", f.relaxUpTo, &in.Rule.RelaxUpToPct),
		parseNumber("max-failed", f.maxFailed, &in.Read.MaxFailedPct),
		parseNumber("min-runs", f.minRuns, &in.Rule.MinRuns),
		parseNumber("history-weeks", f.historyWeeks, &in.HistoryWeeks),
		in.Check())
}

func (a *application) parseDate(flag, text string, into *model.Date) error {
	if text == "" {
		return nil
	}
	at, err := quantity.ParseTime(text, a.project.Inputs.Read.DateOrder)
	if errors.Is(err, quantity.ErrAmbiguousDate) {
		if order := a.project.Config.Read.DateOrder; order != "" {
			at, err = quantity.ParseTime(text, order)
		} else {
			err = fmt.Errorf("%w; write it as YYYY-MM-DD, or give --date-order dmy or mdy", err)
		}
	}
	if err != nil {
		return fmt.Errorf("--%s %w", flag, err)
	}
	*into = model.DateOf(at)
	return nil
}

func parseNumber[T int | float64](flag, text string, into **T) error {
	if text == "" {
		return nil
	}
	value, err := quantity.ParseTyped(strings.TrimSuffix(strings.TrimSpace(text), "%"), "--"+flag)
	if err == nil && (math.Abs(value) > math.MaxInt32 || float64(T(value)) != value) {
		err = fmt.Errorf("%q is not a whole number in range", text)
	}
	if err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	*into = new(T(value))
	return nil
}

func parseBuilds(flag, text string) (first, last string, err error) {
	first, last, _ = strings.Cut(text, "..")
	first, last = strings.TrimSpace(first), strings.TrimSpace(last)
	if first == "" || last == "" || model.RunsBackwards(first, last) {
		return "", "", fmt.Errorf("--%s %q is not a range; write the first and the last, as 10852..11204", flag, text)
	}
	return first, last, nil
}

func (a *application) addRepoFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.project.Inputs.Repo, "repo", "",
		"the git repository in `DIR` has the commits that were measured (default: the project's own)")
}
