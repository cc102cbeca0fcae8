package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"plumbline/cmd/internal/print/cli"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/review"
	"plumbline/model/words"
)

func (a *application) addFlags(root *cobra.Command) {
	in := &a.project.Inputs
	set := root.PersistentFlags()
	set.SortFlags = false
	root.Flags().SortFlags = false
	set.StringVar(&in.Config, "config", "", "configuration `FILE` (default: the nearest plumbline.toml)")
	set.StringArrayVar(&in.Baselines, "baselines", nil, "baseline folder or file; repeat for more `PATH`s")
	set.StringArrayVar(&in.Results, "results", nil, "results folder or file; repeat for more `PATH`s")
	set.StringVar(&a.project.ReviewDir, "review", "", "the review's `DIR` (default: the one started last)")
	set.StringVar(&a.from, "from", "", "first `DATE` of the window")
	set.StringVar(&a.to, "to", "", "last `DATE` of the window (default: that of the newest result)")
	set.Func("builds", "the window as a range of builds, `A..B`", func(text string) (err error) {
		if text != "" {
			in.FirstBuild, in.LastBuild, err = parseBuilds(text)
		}
		return err
	})
	numberFlag(set, &in.HistoryWeeks, "history-weeks",
		"`N` weeks of history before the window's end; 0 for all (default 12)")
	set.StringArrayVar(&in.Models, "model", nil, "only this `MODEL`; repeat for more")
	set.StringVar(&in.Hardware, "hardware", "", "only this `HARDWARE`; if no baseline names it, it is the default")
	choiceFlag(root, &in.Rule.Policy, "policy", "`POLICY`: ratchet (default) or guard", model.Policies()...)
	numberFlag(set, &in.Rule.MarginPct, "margin", "`PCT` by which ratchet is stricter than the mean (default 5)")
	numberFlag(set, &in.Rule.MinRuns, "min-runs", "`N` valid runs that a candidate needs (default 5)")
	numberFlag(set, &in.Rule.RelaxUpToPct, "relax-up-to", "`PCT` by which a proposal may loosen a baseline (default 0)")
	choiceFlag(root, &in.Read.DateOrder, "date-order", "`ORDER` of a date such as 03/04/2026: dmy or mdy",
		quantity.DayFirst, quantity.MonthFirst)
	set.StringVar(&in.Read.Decimal, "decimal", "", "decimal `MARK` of a number such as 1,234: . or ,")
	numberFlag(set, &in.Read.MaxFailedPct, "max-failed",
		"`PCT` of its requests that a run may lose and count (default 0)")
	set.StringVar(&a.as, "as", "", "your `NAME` (default: git's plumbline.handle, else user.name)")
	choiceFlag(root, &a.out.Format, "format", "`FORMAT`: table (default), json, csv or markdown", cli.Formats...)
	set.BoolVar(&a.project.Strict, "strict", false, "a skipped file is an error")
	_ = root.RegisterFlagCompletionFunc("model", a.completeModel)
}

// choiceFlag takes one of some choices, which it also offers to the shell.
func choiceFlag[T ~string](command *cobra.Command, into *T, name, usage string, choices ...T) {
	command.PersistentFlags().Func(name, usage, func(text string) (err error) {
		if text != "" {
			*into, err = choose(text, choices)
		}
		return err
	})
	offer(command, name, choices)
}

// failOnFlag takes any of some choices, with commas between them.
func failOnFlag[T ~string](command *cobra.Command, usage string, choices ...T) *[]T {
	var chosen []T
	command.Flags().Func("fail-on", usage, func(texts string) error {
		for text := range strings.FieldsFuncSeq(texts, func(r rune) bool { return r == ',' }) {
			choice, err := choose(text, choices)
			if err != nil {
				return err
			}
			chosen = append(chosen, choice)
		}
		return nil
	})
	offer(command, "fail-on", choices)
	return &chosen
}

func spell[T ~string](choices []T) []string {
	return words.Each(choices, func(c T) string { return string(c) })
}

func offer[T ~string](command *cobra.Command, flag string, choices []T) {
	complete := cobra.FixedCompletions(spell(choices), cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc(flag, complete)
}

func choose[T ~string](text string, choices []T) (T, error) {
	if choice := T(strings.ToLower(strings.TrimSpace(text))); slices.Contains(choices, choice) {
		return choice, nil
	}
	return "", errors.New("choose from " + strings.Join(spell(choices), ", "))
}

// numberFlag takes a number as people type it, such as 1,5%, and leaves nil where none is given.
func numberFlag[T int | float64](set *pflag.FlagSet, into **T, name, usage string) {
	set.Func(name, usage, func(text string) error {
		if text == "" {
			return nil
		}
		value, err := quantity.ParseTyped(strings.TrimSuffix(strings.TrimSpace(text), "%"), "--"+name)
		if err == nil && (math.Abs(value) > math.MaxInt32 || float64(T(value)) != value) {
			return errors.New("it is not a whole number in range")
		}
		*into = new(T(value))
		return err
	})
}

// noteFlags adds --reason and --link, and returns a function that makes their note once they are parsed.
func (a *application) noteFlags(set *pflag.FlagSet, reasonUsage string) func() review.Note {
	reason, link := set.String("reason", "", reasonUsage), set.String("link", "", "tracking `URL`")
	return func() review.Note { return a.note(*reason, *link) }
}

const reasonForThePR = "`TEXT` that says why; it reaches the PR body"

func (a *application) completeModel(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range a.services.Reviews.ModelNames() {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) && name == words.Clean(name) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// parseDate waits until the flags and the configuration have said which of day and month comes first.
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

func parseBuilds(text string) (first, last string, err error) {
	first, last, _ = strings.Cut(text, "..")
	first, last = strings.TrimSpace(first), strings.TrimSpace(last)
	if first == "" || last == "" || model.RunsBackwards(first, last) {
		return "", "", errors.New("it is not a range; write the first and the last, as 10852..11204")
	}
	return first, last, nil
}

func (a *application) addRepoFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.project.Inputs.Repo, "repo", "",
		"the git repository in `DIR` has the commits that were measured (default: the project's own)")
}
