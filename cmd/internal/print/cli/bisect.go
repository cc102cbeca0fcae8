package cli

import (
	"fmt"
	"slices"
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/explain"
)

type bisectJSON struct {
	Verdict    bisect.Verdict `json:"verdict"`
	Commit     *string        `json:"commit"`
	Confidence float64        `json:"confidence"`
	Runs       int            `json:"runs"`
	Next       *string        `json:"next"`
	Series     string         `json:"series"`
	Hidden     []string       `json:"hidden"`
	Commits    []bisectedJSON `json:"commits"`
}

type bisectedJSON struct {
	SHA         string       `json:"sha"`
	Title       string       `json:"title"`
	Probability float64      `json:"probability"`
	Runs        int          `json:"runs"`
	Median      model.Number `json:"median"`
	Failure     *string      `json:"failure"`
}

func newBisectJSON(s *bisect.Search) bisectJSON {
	out := bisectJSON{Verdict: s.Verdict, Confidence: s.Likeliest.Probability, Runs: s.Runs, Series: s.Series.Name}
	switch {
	case s.Verdict == bisect.Found:
		out.Commit = &s.Likeliest.SHA
	case s.Verdict == bisect.None:
		out.Confidence = s.None
	case s.Next != nil:
		out.Next = &s.Next.SHA
	}
	for _, c := range s.Hidden {
		out.Hidden = append(out.Hidden, c.SHA)
	}
	for _, c := range s.Commits {
		commit := bisectedJSON{c.SHA, c.Title, c.Probability, c.Runs, c.Median(), optional(c.Failure)}
		out.Commits = append(out.Commits, commit)
	}
	return out
}

var stretchColumns = table.Columns[bisect.Stretch]{
	table.Text("commit", explain.StretchCommit),
	table.Number("probability", func(s bisect.Stretch) string { return explain.Probability(s.Probability()) }),
	table.Number("runs", func(s bisect.Stretch) string { return strconv.Itoa(s[0].Runs) }),
	table.Number("median", explain.StretchValue),
	table.Text("title", explain.StretchTitle),
}

// Bisect prints where a search stands, and its commits from the good end to the bad one.
func Bisect(s *bisect.Search, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(newBisectJSON(s))
	case CSV:
		return tabulate("", stretchColumns, s.Stretches(len(s.Commits))).csv()
	}
	const room = 18
	var advice []string
	if at := slices.IndexFunc(s.Commits, func(c bisect.Commit) bool { return c.Failure != "" }); at >= 0 {
		advice = append(advice, fmt.Sprintf("At %s, %s", model.ShortCommit(s.Commits[at].SHA), s.Commits[at].Failure))
	}
	switch {
	case s.Next != nil && s.IsGuided:
		advice = append(advice, explain.NextToMeasure(s))
	case s.Next != nil:
		advice = append(advice, "The runs are kept; the same command resumes, and a higher --max-runs goes further.")
	}
	verdict := note(explain.Bisection(s), explain.BisectedSeries(s))
	return render(format, verdict, tabulate("", stretchColumns, s.Stretches(room)), note(advice...))
}
