package config

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Inputs is what the command line says about the evidence. It wins over the
// configuration, and a review remembers it.
type Inputs struct {
	Config       string     `json:"config,omitempty"`
	Baselines    []string   `json:"baselines,omitempty"`
	Results      []string   `json:"results,omitempty"`
	Repo         string     `json:"repo,omitempty"` // has the commits that were measured, in place of [git] repo
	From         model.Date `json:"from,omitzero"`
	To           model.Date `json:"to,omitzero"`
	FirstBuild   string     `json:"first_build,omitempty"`
	LastBuild    string     `json:"last_build,omitempty"`
	HistoryWeeks *int       `json:"history_weeks,omitempty"`
	model.Scope
	Rule Overrides `json:"rule,omitzero"`
	Read Reading   `json:"read,omitzero"`
}

// NamesEvidence reports whether the inputs say anything about what to read or how to judge it.
func (in Inputs) NamesEvidence() bool {
	namesReading := in.Read.DateOrder != "" || in.Read.Decimal != "" || in.Read.MaxFailedPct != nil
	return len(in.Baselines) > 0 || len(in.Results) > 0 || in.Repo != "" || namesReading || in.namesRule()
}

// Weeks is how much history to read; 0 for all.
func (in Inputs) Weeks() int { return *cmp.Or(in.HistoryWeeks, new(model.DefaultHistoryWeeks)) }

// NamesWindow reports whether the inputs set the window.
func (in Inputs) NamesWindow() bool { return in.From != 0 || in.To != 0 || in.FirstBuild != "" }

// namesRule reports whether the inputs set the window or the rule.
func (in Inputs) namesRule() bool {
	return in.NamesWindow() || in.HistoryWeeks != nil || in.Rule != Overrides{}
}

// Over returns the inputs, with what they leave unset taken from those that a review remembers.
func (in Inputs) Over(base Inputs) Inputs {
	list := func(own, remembered []string) []string {
		if len(own) > 0 {
			return own
		}
		return remembered
	}
	switch {
	case in.FirstBuild != "": // builds leave no room for remembered dates
	case in.From != 0 || in.To != 0:
		in.From, in.To = cmp.Or(in.From, base.From), cmp.Or(in.To, base.To)
	default:
		in.From, in.To = base.From, base.To
		in.FirstBuild, in.LastBuild = base.FirstBuild, base.LastBuild
	}
	in.Config = cmp.Or(in.Config, base.Config)
	in.Repo = cmp.Or(in.Repo, base.Repo)
	in.Baselines = list(in.Baselines, base.Baselines)
	in.Results = list(in.Results, base.Results)
	in.Models = list(in.Models, base.Models)
	in.HistoryWeeks = cmp.Or(in.HistoryWeeks, base.HistoryWeeks)
	in.Hardware = cmp.Or(in.Hardware, base.Hardware)
	in.Rule = in.Rule.Over(base.Rule)
	in.Read = in.Read.Over(base.Read)
	return in
}

// Over returns r, with what it leaves unset taken from base.
func (r Reading) Over(base Reading) Reading {
	return Reading{
		DateOrder:    cmp.Or(r.DateOrder, base.DateOrder),
		Decimal:      cmp.Or(r.Decimal, base.Decimal),
		MaxFailedPct: cmp.Or(r.MaxFailedPct, base.MaxFailedPct),
	}
}

// MapPaths returns the inputs with every path passed through convert.
func (in Inputs) MapPaths(convert func(string) string) Inputs {
	if in.Config != "" {
		in.Config = convert(in.Config)
	}
	if in.Repo != "" {
		in.Repo = convert(in.Repo)
	}
	in.Baselines = slices.Clone(in.Baselines)
	in.Results = slices.Clone(in.Results)
	for _, paths := range [][]string{in.Baselines, in.Results} {
		for i := range paths {
			paths[i] = convert(paths[i])
		}
	}
	return in
}

// Check refuses inputs that contradict each other.
func (in Inputs) Check() error {
	switch {
	case in.From != 0 && in.To != 0 && in.From > in.To:
		return fmt.Errorf("the window would start on %s, after it ends on %s; check --from and --to", in.From, in.To)
	case in.FirstBuild != "" && (in.From != 0 || in.To != 0):
		builds := in.FirstBuild + ".." + in.LastBuild
		return fmt.Errorf("--builds %s already sets the window; leave out --from and --to", builds)
	}
	return cmp.Or(
		within("--history-weeks", in.HistoryWeeks, 0, 5200),
		within("--max-failed", in.Read.MaxFailedPct, 0, 100),
		in.Rule.Check(),
		in.Read.Check())
}

// Command spells a command line with these inputs, and with the window pinned.
func (in Inputs) Command(subcommand string, window model.Window) string {
	command := []string{"plumbline", subcommand}
	flag := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				command = append(command, "--"+name, words.ShellQuote(value))
			}
		}
	}
	flag("config", in.Config)
	flag("baselines", in.Baselines...)
	flag("results", in.Results...)
	flag("repo", in.Repo)
	if window.OnlyBuilds {
		flag("builds", window.FirstBuild+".."+window.LastBuild)
	} else {
		flag("from", in.From.String())
		flag("to", window.To.String())
	}
	flag("history-weeks", spell(in.HistoryWeeks, strconv.Itoa))
	flag("model", in.Models...)
	flag("hardware", in.Hardware)
	flag("policy", string(in.Rule.Policy))
	flag("margin", spell(in.Rule.MarginPct, model.Spell))
	flag("min-runs", spell(in.Rule.MinRuns, strconv.Itoa))
	flag("relax-up-to", spell(in.Rule.RelaxUpToPct, model.Spell))
	flag("date-order", string(in.Read.DateOrder))
	flag("decimal", in.Read.Decimal)
	flag("max-failed", spell(in.Read.MaxFailedPct, model.Spell))
	return strings.Join(command, " ")
}

func spell[T int | float64](value *T, format func(T) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}

// BaselinePaths returns the flags' baselines, or else a configuration's.
func (in Inputs) BaselinePaths(c *Config) []string {
	if len(in.Baselines) > 0 {
		return in.Baselines
	}
	return c.Baselines
}
