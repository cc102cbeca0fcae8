package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// decider holds the flags of `decide`, and what it has to say afterwards.
type decider struct {
	*application
	reason, link, incident string
	all, plain, known      bool
	left                   int // undecided rows that --plain passed over
}

// decision makes a patch from a subcommand's arguments.
type decision func(review *review.Review, arguments []string, note review.Note) (review.Patch, error)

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
	command.PersistentFlags().StringVar(&d.reason, "reason", "", "`TEXT` that says why; it reaches the PR body")
	command.PersistentFlags().StringVar(&d.link, "link", "", "tracking `URL`")
	for _, sub := range d.subcommands() {
		command.AddCommand(d.command(sub))
	}
	return command
}

// subcommand is one verb of `decide`.
type subcommand struct {
	use, short    string
	least, most   int // arguments
	decide        decision
	takesAll      bool
	takesIncident bool
}

func (d *decider) subcommands() []subcommand {
	onRows := func(verb, short string, decide decision) subcommand {
		return subcommand{
			use: verb + " ROW... | --model M | --all", short: short,
			most: math.MaxInt, decide: decide, takesAll: true, takesIncident: true,
		}
	}
	return []subcommand{
		onRows("accept", "Write the proposal; on a regression, keep the baseline", d.verb(review.Accept)),
		onRows("reject", "Leave the baseline as it is", d.verb(review.Reject)),
		onRows("reset", "Make rows undecided again", d.reset),
		{
			use:   "override ROW... VALUE|candidate|mean|guard",
			short: "Write another value; with --incident in place of ROW, relax its rows",
			least: 1, most: math.MaxInt, decide: d.override, takesIncident: true,
		},
		{
			use:   "add ROW METRIC [VALUE]",
			short: "Add a metric that the runs have, beside that row",
			least: 2, most: 3, decide: addMetric,
		},
		{
			use:   "remove ROW",
			short: "Take a number out of its file",
			least: 1, most: 1, decide: removeMetric,
		},
		{
			use:    "keep --incident ID",
			short:  "Keep the baselines of an incident's rows that got worse",
			decide: d.keep, takesIncident: true,
		},
	}
}

func (d *decider) command(sub subcommand) *cobra.Command {
	command := &cobra.Command{
		Use:               sub.use,
		Short:             sub.short,
		Args:              takes(sub.least, sub.most),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, arguments []string) error {
			if command.Name() == "reset" {
				d.warnOfUnused(command, "", "reason link")
			}
			return d.run(sub.decide, arguments)
		},
	}
	if sub.takesAll {
		command.Flags().BoolVar(&d.all, "all", false, "every undecided row; for reset, every row")
		command.Flags().BoolVar(&d.plain, "plain", false, "only rows that have not got worse and have no flag")
	}
	if command.Name() == string(review.Accept) {
		command.Flags().BoolVar(&d.known, "known", false, "only known regressions; with --plain, both kinds")
	}
	if sub.takesIncident {
		command.Flags().StringVar(&d.incident, "incident", "", "the rows of this incident `ID` from triage")
	}
	return command
}

func (d *decider) run(decide decision, arguments []string) error {
	note := d.note(d.reason, d.link)
	var patch review.Patch
	opened, err := d.update(func(r *review.Review) (_ review.Patch, err error) {
		patch, err = decide(r, arguments, note)
		return patch, err
	})
	if err != nil {
		return err
	}
	sentences := []string{explain.Decisions(opened.Whole(), patch)}
	if d.left > 0 {
		sentences = append(sentences, fmt.Sprintf("Left %d flagged or regressed for a look.", d.left))
	}
	sentences = append(sentences, words.Count(opened.Review.Tally().Undecided(), "row")+" undecided.")
	return d.say(strings.Join(sentences, " "))
}

// selection returns the rows that the arguments or the flags name, and whether they were named one by one.
func (d *decider) selection(r *review.Review, arguments []string) (rows []*model.Row, named bool, err error) {
	switch {
	case len(arguments) > 0 && (d.all || d.incident != ""):
		return nil, false, errors.New("give either rows, or --all or --incident")
	case d.incident != "":
		found, err := r.Judge().Incident(d.incident)
		if err != nil {
			return nil, false, err
		}
		return r.RowsOf(found), false, nil
	case len(arguments) == 0 && (d.all || d.known || len(d.project.Inputs.Models) > 0):
		return r.Rows(), false, nil
	case len(arguments) == 0:
		return nil, false, errors.New("say which rows: ROW..., --model M, --incident ID or --all")
	}
	for _, name := range arguments {
		row, err := r.FindRow(name)
		if err != nil {
			return nil, false, err
		}
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows, true, nil
}

func (d *decider) verb(verb review.Verb) decision {
	return func(r *review.Review, arguments []string, note review.Note) (review.Patch, error) {
		rows, named, err := d.selection(r, arguments)
		if err != nil {
			return review.Patch{}, err
		}
		switch {
		case d.known && d.plain:
			rows, d.left = r.PlainOrKnown(rows)
		case d.known:
			rows = r.KnownAmong(rows)
		case d.plain || !named:
			rows, d.left = r.Bulk(rows, d.plain)
		}
		return r.Decide(verb, rows, note)
	}
}

func (d *decider) reset(r *review.Review, arguments []string, _ review.Note) (review.Patch, error) {
	rows, _, err := d.selection(r, arguments)
	spared := func(row *model.Row) bool { return d.plain && !r.Model(row.Model).Plain(row) }
	return r.Reset(slices.DeleteFunc(rows, spared)), err
}

func (d *decider) worsened(r *review.Review) ([]*model.Row, error) {
	if d.incident == "" {
		return nil, errors.New("give --incident ID; `plumbline triage` lists the incidents")
	}
	found, err := r.Judge().Incident(d.incident)
	if err != nil {
		return nil, err
	}
	return r.WorsenedBy(found), nil
}

func (d *decider) keep(r *review.Review, _ []string, note review.Note) (review.Patch, error) {
	rows, err := d.worsened(r)
	if err != nil {
		return review.Patch{}, err
	}
	return r.KeepBaselines(rows, note)
}

func (d *decider) override(r *review.Review, arguments []string, note review.Note) (review.Patch, error) {
	if (d.incident != "") != (len(arguments) == 1) {
		return review.Patch{}, errors.New("give ROW and a value, or --incident ID and guard, candidate or mean")
	}
	if d.incident != "" {
		rows, err := d.worsened(r)
		if err != nil {
			return review.Patch{}, err
		}
		return r.RelaxBaselines(rows, arguments[0], note)
	}
	last := len(arguments) - 1
	rows, _, err := d.selection(r, arguments[:last])
	if err != nil {
		return review.Patch{}, err
	}
	return r.Override(rows, arguments[last], note)
}

func addMetric(r *review.Review, arguments []string, note review.Note) (review.Patch, error) {
	row, err := r.FindRow(arguments[0])
	if err != nil {
		return review.Patch{}, err
	}
	value := ""
	if len(arguments) > 2 {
		value = arguments[2]
	}
	return r.Add(row, arguments[1], value, note)
}

func removeMetric(r *review.Review, arguments []string, note review.Note) (review.Patch, error) {
	row, err := r.FindRow(arguments[0])
	if err != nil {
		return review.Patch{}, err
	}
	return r.Remove(row, note)
}
