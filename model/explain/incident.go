package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// MorningVerdict says in a line what a morning brought. What is still open comes before "nothing new".
func MorningVerdict(today incident.Judgement) string {
	count := func(state incident.State) int { return len(today.In(state)) }
	morning, farOff := today.Morning, 0
	for _, suspect := range today.In(incident.Suspect) {
		farOff += len(suspect.Members)
	}
	news := words.Join(", ",
		words.If(count(incident.New) > 0, words.Count(count(incident.New), "new regression")),
		words.Nonzero(farOff, "series far off in this build"),
		words.If(len(morning.Missing) > 0, words.Count(len(morning.Missing), "case")+" missing"))
	open := words.Nonzero(count(incident.Open), "still open")
	if news == "" && open != "" {
		news = words.Count(count(incident.Open), "regression") + " still open"
		open = ""
	}
	unread := "not all checked, since " + words.Count(len(morning.Unread), "file") + " could not be read"
	news = cmp.Or(words.Join("; ", news, words.If(len(morning.Unread) > 0, unread)), "nothing new")
	older := words.Join(", ", open,
		words.Nonzero(count(incident.Tracked), "known"), words.Nonzero(count(incident.Recovered), "recovered"))
	return fmt.Sprintf("%s: %s.", morning.Build, words.Join("; ", news, older))
}

// MorningCoverage says how much ran in a morning and, if there are older results, how far back the judge looked.
func MorningCoverage(morning *incident.Morning) string {
	ran := words.Count(morning.Cases, "case")
	if len(morning.Missing) > 0 {
		ran = fmt.Sprintf("%d of the usual %d cases", morning.Cases, morning.Cases+len(morning.Missing))
	}
	return words.Join("; ", ran+" ran, with "+words.Count(morning.Series, "series"),
		words.Nonzero(morning.Unjudged, "not judged, for want of a direction"),
		words.If(morning.Since != 0, "looked back to "+morning.Since.Short())) + "."
}

// Incident sums an incident up, as "16 series worse by up to 32.0% since Jun 4 in BAGEL".
func Incident(i *incident.Incident) string {
	series, models := words.Count(len(i.Members), "series"), ShortModels(i.Models(), 2)
	if i.State == incident.Recovered {
		peak := i.Largest().Move.Extreme() + " of " + cmp.Or(i.Peak().Size(), "more than 0")
		return fmt.Sprintf("%s back to normal in %s, after a %s %s", series, models, peak, when(i))
	}
	how := "worse"
	switch i.State {
	case incident.Improved:
		how = "better"
	case incident.Moved:
		how = "moved"
	}
	size := "than 0"
	if i.Size().Known {
		size = "by " + words.If(len(i.Members) > 1, "up to ") + i.Size().Size()
	}
	since := "since " + Onset(i)
	if i.Largest().Move.Lone {
		since = when(i)
	}
	return words.Join(" ", series, how, size, words.If(i.IsStalls(), "from stalls"), since, "in", models)
}

// PartlyTracked says why an incident with a known regression is still open, as "only 1 of its 2 series is tracked".
// It is "" for any other incident.
func PartlyTracked(i *incident.Incident) string {
	tracked := model.Count(i.Members, func(m incident.Member) bool { return m.TrackedAs != nil })
	if tracked == 0 || tracked == len(i.Members) || !i.State.IsLive() || i.State == incident.Tracked {
		return ""
	}
	verb := words.IfElse(tracked == 1, "is", "are")
	return fmt.Sprintf("only %d of its %d series %s tracked", tracked, len(i.Members), verb)
}

func when(i *incident.Incident) string {
	if onset := Onset(i); onset != i.Build.Date.Short() {
		return "at " + onset
	}
	return "on " + i.Build.Date.Short()
}

// Onset names an incident's first build by its day or, if the build before ran on that day too, by its id or commit.
func Onset(i *incident.Incident) string {
	switch build := i.Build; {
	case i.Previous.Date == build.Date && build.ID != "":
		return "build " + build.ID
	case i.Previous.Date == build.Date && build.Commit != "":
		return model.ShortCommit(build.Commit)
	}
	return i.Build.Date.Short()
}

// CauseMeanings says what some series with each cause did.
var CauseMeanings = map[incident.Cause]string{
	incident.Stepped:  "stepped to a worse level",
	incident.Spike:    "had a bad build",
	incident.Creep:    "got worse slowly",
	incident.NeverMet: "never met the baseline",
	incident.Noise:    "missed the baseline within the usual spread",
}

// Causes sums up some series, as "Of 20 series, 4 stepped to a worse level and 2 had a bad build."
func Causes(series []*incident.Diagnosis) string {
	counts := map[incident.Cause]int{}
	for _, diagnosis := range series {
		counts[diagnosis.Cause]++
	}
	parts := words.NonEmpty(words.Each(incident.Troubles, func(cause incident.Cause) string {
		return words.Nonzero(counts[cause], CauseMeanings[cause])
	})...)
	if len(parts) == 0 {
		parts = []string{"none is in trouble"}
	}
	last := len(parts) - 1
	listed := words.Join(" and ", strings.Join(parts[:last], ", "), parts[last])
	return fmt.Sprintf("Of %s, %s.", words.Count(len(series), "series"), listed)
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
	return words.Some(words.Each(names, ShortModel), most, ", ")
}

// Moved spells one series' part in an incident, as "+32.0% 5,942 → 7,843 c=64 median_ttft_ms".
func Moved(member incident.Member, withModel bool) string {
	stalls := words.If(member.Steady != "", "(stalls: the "+member.Steady+" held) ")
	name := stalls + member.Row.Title() + words.If(withModel, " in "+ShortModel(member.Row.Model))
	row, move := member.Row, member.Move
	before, now := row.Short(model.Some(move.Before)), row.Short(model.Some(move.Now))
	if move.Over {
		return fmt.Sprintf("%s → %s %s → %s %s", before, move.Extreme(), row.Short(model.Some(move.After)), now, name)
	}
	return words.Join(" ", move.ChangePct().Percent(), before, "→", now, name)
}

// GroupMissing gives a sentence to the cases of each model that are missing for one reason.
func GroupMissing(cases []incident.Missing) []string {
	modelAndReason := func(m incident.Missing) [2]string { return [2]string{m.Model, m.Reason} }
	return words.Each(model.GroupBy(cases, modelAndReason), func(alike []incident.Missing) string {
		first := alike[0]
		last := slices.MaxFunc(alike, func(a, b incident.Missing) int { return model.InTime(a.Last, b.Last) }).Last
		what := ShortModel(first.Model) + " " + first.Config
		if len(alike) > 1 {
			what = words.Count(len(alike), "case") + " of " + ShortModel(first.Model)
		}
		return fmt.Sprintf("%s, last seen on %s: %s", what, last.Date.Short(), first.Reason)
	})
}

// KnownSubject names a known regression, as "11012, 16 series of BAGEL since Jun 4".
func KnownSubject(regression *incident.Known) string {
	what := regression.Series[0].Model + " " + regression.Series[0].Title
	if len(regression.Series) > 1 {
		what = words.Count(len(regression.Series), "series") + " of " + words.Some(regression.Models(), 3, ", ")
	}
	return fmt.Sprintf("%s, %s since %s", regression.ID, what, regression.Since().Short())
}

// KnownWords gives a known regression's reason, link and owner; "" for nil.
func KnownWords(regression *incident.Known) string {
	if regression == nil {
		return ""
	}
	owner := words.If(regression.Owner != "", "("+regression.Owner+")")
	return words.Join(" ", regression.Reason, regression.Link, owner)
}

// KnownRemark says that a row is a known regression, or has got worse than one; "" if neither is so.
func KnownRemark(list *incident.KnownList, row *model.Row) string {
	if regression := list.For(row); regression != nil {
		return "known: " + KnownWords(regression)
	}
	return words.After("worse than when it was tracked: ", KnownWords(list.Outgrown(row)))
}
