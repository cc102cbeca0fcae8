package main

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

// decider holds the flags of `decide`, and what it has to say afterwards.
type decider struct {
	*application
	note              func() review.Note
	incident          string
	all, plain, known bool
	left              int // undecided rows that --plain passed over
}

// decision makes a patch from a subcommand's arguments.
type decision func(r *review.Review, arguments []string) (review.Patch, error)

func (a *application) decideCommand() *cobra.Command {
	d := &decider{application: a}
	command := &cobra.Command{
		Use:   "decide",
		Short: "Accept, reject, override, add or remove, without the screen",
		Long: `Record decisions. ROW is a row's id, or FILE#POINTER. --all, --model and --incident take
the undecided rows and leave decided ones alone; naming a ROW replaces its decision.`,
		Example: `  plumbline decide accept --model "Qwen3 TTS" --plain
  plumbline decide override 'test_tts.json#/1/benchmark_params/1/baseline/median_audio_rtf/2' ` +
			`candidate --reason "was a placeholder"
  plumbline decide keep --incident 11012 --reason "a fix is under way" --link https://example.com/issues/7`,
		RunE: func(command *cobra.Command, _ []string) error {
			err := errors.New("say what to decide: accept, reject, reset, override, add, remove or keep")
			return usageError(command, err)
		},
	}
	d.note = a.noteFlags(command.PersistentFlags(), reasonForThePR)
	const many, rows = math.MaxInt, " ROW... | --model M | --all"
	accept := d.command("accept"+rows, "Write the proposal; on a regression, keep the baseline",
		takes(0, many), d.verb(review.Accept))
	reject := d.command("reject"+rows, "Leave the baseline as it is", takes(0, many), d.verb(review.Reject))
	reset := d.command("reset"+rows, "Make rows undecided again", takes(0, many), d.reset)
	override := d.command("override ROW... VALUE|candidate|mean|guard",
		"Write another value; with --incident in place of ROW, relax its rows", takes(1, many), d.override)
	add := d.command("add ROW METRIC [VALUE]", "Add a metric that the runs have, beside that row", takes(2, 3), d.add)
	remove := d.command("remove ROW", "Take a number out of its file", takes(1, 1), d.remove)
	keep := d.command("keep --incident ID", "Keep the baselines of an incident's rows that got worse",
		takes(0, 0), d.keep)
	command.AddCommand(accept, reject, reset, override, add, remove, keep)
	for _, sub := range []*cobra.Command{accept, reject, reset} {
		sub.Flags().BoolVar(&d.all, "all", false, "every undecided row; for reset, every row")
		sub.Flags().BoolVar(&d.plain, "plain", false, "only rows that have not got worse and have no flag")
	}
	for _, sub := range []*cobra.Command{accept, reject, reset, override, keep} {
		sub.Flags().StringVar(&d.incident, "incident", "", "the rows of this incident `ID` from triage")
	}
	accept.Flags().BoolVar(&d.known, "known", false, "only known regressions; with --plain, both kinds")
	reset.PreRun = func(*cobra.Command, []string) { a.warnOfUnused(reset, "", "reason link") }
	return command
}

func (d *decider) command(use, short string, arguments cobra.PositionalArgs, decide decision) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: arguments, ValidArgsFunction: cobra.NoFileCompletions}
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		u, err := d.update(func(r *review.Review) (review.Patch, error) { return decide(r, arguments) })
		if err != nil {
			return err
		}
		return d.say(words.Join(" ", explain.Decisions(u.whole, u.Patch),
			words.After("Left ", words.Nonzero(d.left, "flagged or regressed for a look.")),
			words.Count(u.after.Tally().Undecided(), "row")+" undecided."))
	}
	return command
}

// selection returns the rows that are named, or else those that the flags take.
func (d *decider) selection(r *review.Review, names []string) (rows []*model.Row, err error) {
	switch {
	case len(names) > 0 && (d.all || d.incident != ""):
		return nil, errors.New("give either rows, or --all or --incident")
	case d.incident != "":
		return d.ofIncident(r, r.RowsOf)
	case len(names) == 0 && (d.all || d.known || len(d.project.Inputs.Models) > 0):
		return r.Rows(), nil
	case len(names) == 0:
		return nil, errors.New("say which rows: ROW..., --model M, --incident ID or --all")
	}
	for _, name := range names {
		row, err := r.FindRow(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (d *decider) ofIncident(r *review.Review, rowsOf func(*incident.Incident) []*model.Row) ([]*model.Row, error) {
	if d.incident == "" {
		return nil, errors.New("give --incident ID; `plumbline triage` lists the incidents")
	}
	found, err := r.Judge().Incident(d.incident)
	if err != nil {
		return nil, err
	}
	return rowsOf(found), nil
}

func (d *decider) verb(verb review.Verb) decision {
	return func(r *review.Review, names []string) (review.Patch, error) {
		rows, err := d.selection(r, names)
		switch {
		case err != nil:
			return review.Patch{}, err
		case d.known && d.plain:
			rows, d.left = r.PlainOrKnown(rows)
		case d.known:
			rows = r.KnownAmong(rows)
		case d.plain || len(names) == 0:
			rows, d.left = r.Bulk(rows, d.plain)
		}
		return r.Decide(verb, rows, d.note())
	}
}

func (d *decider) reset(r *review.Review, names []string) (review.Patch, error) {
	rows, err := d.selection(r, names)
	spared := func(row *model.Row) bool { return d.plain && !r.Model(row.Model).Plain(row) }
	return r.Reset(slices.DeleteFunc(rows, spared)), err
}

func (d *decider) keep(r *review.Review, _ []string) (review.Patch, error) {
	rows, err := d.ofIncident(r, r.WorsenedBy)
	if err != nil {
		return review.Patch{}, err
	}
	return r.KeepBaselines(rows, d.note())
}

func (d *decider) override(r *review.Review, arguments []string) (review.Patch, error) {
	names, value := arguments[:len(arguments)-1], arguments[len(arguments)-1]
	if (d.incident != "") == (len(names) > 0) {
		return review.Patch{}, errors.New("give ROW and a value, or --incident ID and guard, candidate or mean")
	}
	if d.incident != "" {
		rows, err := d.ofIncident(r, r.WorsenedBy)
		if err != nil {
			return review.Patch{}, err
		}
		return r.RelaxBaselines(rows, value, d.note())
	}
	rows, err := d.selection(r, names)
	if err != nil {
		return review.Patch{}, err
	}
	return r.Override(rows, value, d.note())
}

func (d *decider) add(r *review.Review, arguments []string) (review.Patch, error) {
	row, err := r.FindRow(arguments[0])
	if err != nil {
		return review.Patch{}, err
	}
	return r.Add(row, arguments[1], strings.Join(arguments[2:], ""), d.note())
}

func (d *decider) remove(r *review.Review, arguments []string) (review.Patch, error) {
	row, err := r.FindRow(arguments[0])
	if err != nil {
		return review.Patch{}, err
	}
	return r.Remove(row, d.note())
}
