package app

import (
	"fmt"
	"slices"
	"strings"
)

// IgnoredFlags warns of flags that ask for other evidence than the review froze; "" if there are none.
func (o *OpenReview) IgnoredFlags() string {
	given, frozen, window := o.project.Inputs, o.folder.Origin.Inputs, o.whole.Window
	var ignored []string
	check := func(flag string, differs bool) {
		if differs {
			ignored = append(ignored, "--"+flag)
		}
	}
	rule := given.Rule.Rule(window.Days())
	check("results", o.namesOtherResults())
	check("from", given.From != 0 && given.From != window.From)
	check("to", given.To != 0 && given.To != window.To)
	otherBuilds := given.FirstBuild != window.FirstBuild || given.LastBuild != window.LastBuild
	check("builds", given.FirstBuild != "" && otherBuilds)
	check("history-weeks", given.HistoryWeeks != nil && given.Weeks() != frozen.Weeks())
	check("policy", given.Rule.Policy != "" && rule.Policy != o.whole.Rule.Policy)
	check("margin", given.Rule.MarginPct != nil && rule.MarginPct != o.whole.Rule.MarginPct)
	check("min-runs", given.Rule.MinRuns != nil && rule.MinRuns != o.whole.Rule.MinRuns)
	check("relax-up-to", given.Rule.RelaxUpToPct != nil && rule.RelaxUpToPct != o.whole.Rule.RelaxUpToPct)
	check("date-order", given.Read.DateOrder != "" && given.Read.DateOrder != frozen.Read.DateOrder)
	check("decimal", given.Read.Decimal != "" && given.Read.Decimal != frozen.Read.Decimal)
	check("max-failed", given.Read.MaxFailedPct != nil && given.Read.MaxFailed() != frozen.Read.MaxFailed())
	if len(ignored) == 0 {
		return ""
	}
	return fmt.Sprintf("the review of %s is frozen, and ignores %s; use `plumbline start`, or `start --refresh`",
		window.Dates(), strings.Join(ignored, ", "))
}

func (o *OpenReview) namesOtherResults() bool {
	given, frozen := o.project.Inputs.Results, o.folder.Origin.Inputs.Results
	if settings, err := o.project.settings(); err == nil && len(frozen) == 0 {
		frozen = settings.ResultPaths()
	}
	return len(given) > 0 && !slices.EqualFunc(given, frozen, samePath)
}
