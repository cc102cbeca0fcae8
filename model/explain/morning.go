package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/nightly"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// MorningVerdict says in a line what a build brought.
func MorningVerdict(morning *nightly.Morning) string {
	count := func(state nightly.State) int { return len(morning.In(state)) }
	var news []string
	if count(nightly.New) > 0 {
		news = append(news, words.Count(count(nightly.New), "new regression"))
	}
	if suspects := morning.In(nightly.Suspect); len(suspects) > 0 {
		news = append(news, words.Count(len(suspects[0].Members), "series")+" far off tonight")
	}
	if len(morning.Missing) > 0 {
		news = append(news, words.Count(len(morning.Missing), "case")+" missing")
	}
	older := words.Join(", ",
		words.Nonzero(count(nightly.Open), "still open"),
		words.Nonzero(count(nightly.Known), "known"),
		words.Nonzero(count(nightly.Recovered), "recovered"))
	verdict := words.Join("; ", cmp.Or(strings.Join(news, ", "), "nothing new"), older)
	if morning.SkippedFiles > 0 {
		verdict += "; " + words.Count(morning.SkippedFiles, "file") + " skipped"
	}
	return fmt.Sprintf("%s: %s.", morning.Build, verdict)
}

// MorningCoverage says how much ran in a build.
func MorningCoverage(morning *nightly.Morning) string {
	ran := words.Count(morning.Cases, "case")
	if len(morning.Missing) > 0 {
		ran = fmt.Sprintf("%d of the usual %d cases", morning.Cases, morning.Cases+len(morning.Missing))
	}
	text := fmt.Sprintf("%s ran, with %s", ran, words.Count(morning.Series, "series"))
	if morning.Unjudged > 0 {
		text += fmt.Sprintf("; %d not judged, for want of a direction", morning.Unjudged)
	}
	return text + "."
}

// Incident sums an incident up, as "16 series worse by up to 32.0% since Jun 4 in BAGEL".
func Incident(incident *triage.Incident) string {
	first := incident.Members[0]
	how, count := "worse", len(incident.Worsened())
	if count == 0 {
		how, count = "moved", len(incident.Members)
		if first.Row.Rule.Better != "" {
			how = "better"
		}
	}
	size := "by up to " + incident.Largest().Size()
	if count == 1 {
		size = "by " + incident.Largest().Size()
	}
	if !incident.Largest().Known {
		size = "than 0"
	}
	when := "since"
	if first.Move.Over || first.Move.Lone {
		when = "on"
	}
	models := ShortModels(incident.MainModels(), 2)
	return fmt.Sprintf("%s %s %s %s %s in %s",
		words.Count(count, "series"), how, size, when, incident.Build.Date.Short(), models)
}

// ShortModel leaves the organisation out of a model id, as "Qwen-Image" for "Qwen/Qwen-Image".
func ShortModel(name string) string {
	if organisation, rest, found := strings.Cut(name, "/"); found && !strings.ContainsAny(organisation+rest, " /") {
		return rest
	}
	return name
}

// ShortModels names the first few models, and counts the rest.
func ShortModels(names []string, most int) string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = ShortModel(name)
	}
	return words.Some(short, most, ", ")
}

// Moved spells one series' part in an incident, as "+32.0% 5,942 → 7,843 c=64 median_ttft_ms".
func Moved(member triage.Member, withModel bool) string {
	name := member.Row.Title()
	if withModel {
		name += " in " + ShortModel(member.Row.Model)
	}
	before, after := model.Some(member.Move.Before), model.Some(member.Move.After)
	return words.Join(" ", member.Move.ChangePct().Percent(), before.Short(), "→", after.Short(), name)
}

// GroupMissing gives a sentence to the cases of each model that are missing for one reason.
func GroupMissing(cases []nightly.Missing) []string {
	var sentences []string
	for len(cases) > 0 {
		first := cases[0]
		alike := func(other nightly.Missing) bool { return other.Model == first.Model && other.Reason == first.Reason }
		rest := slices.DeleteFunc(slices.Clone(cases), alike)
		last := first.Last
		for _, other := range cases {
			if alike(other) && model.InTime(other.Last, last) > 0 {
				last = other.Last
			}
		}
		what := ShortModel(first.Model) + " " + first.Config
		if count := len(cases) - len(rest); count > 1 {
			what = words.Count(count, "case") + " of " + ShortModel(first.Model)
		}
		sentences = append(sentences, fmt.Sprintf("%s, last seen on %s: %s", what, last.Date.Short(), first.Reason))
		cases = rest
	}
	return sentences
}
