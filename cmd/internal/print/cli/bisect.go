package cli

import (
	"fmt"
	"slices"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/explain"
	"plumbline/model/words"
)

// Bisect prints where a search stands, and its commits from the good end to the bad one.
func (p Printer) Bisect(s *bisect.Search) string {
	switch p.Format {
	case JSON:
		return searchJSON(s).json()
	case CSV:
		return asCSV(objects(s.Commits, bisectedJSON), "sha title probability runs median failure")
	}
	const room = 18
	commits := table.Of("", s.Stretches(room), func(stretch bisect.Stretch) table.Row {
		return table.Row{
			table.Text("commit", explain.StretchCommit(stretch)),
			table.Number("probability", explain.Probability(stretch.Probability())),
			table.Count("runs", stretch[0].Runs),
			table.Number("median", explain.StretchValue(stretch)),
			table.Note("title", explain.StretchTitle(stretch)),
		}
	})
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
	return p.tables(table.Notes(explain.Bisection(s), explain.BisectedSeries(s)), commits, table.Notes(advice...))
}

func searchJSON(s *bisect.Search) object {
	confidence := s.Likeliest.Probability
	var found, next string
	switch {
	case s.Verdict == bisect.Found:
		found = s.Likeliest.SHA
	case s.Verdict == bisect.None:
		confidence = s.None
	case s.Next != nil:
		next = s.Next.SHA
	}
	return object{
		{"verdict", s.Verdict},
		{"commit", orNull(found)},
		{"confidence", confidence},
		{"runs", s.Runs},
		{"next", orNull(next)},
		{"series", s.Series.Name},
		{"hidden", words.Each(s.Hidden, func(c bisect.Commit) string { return c.SHA })},
		{"commits", objects(s.Commits, bisectedJSON)},
	}
}

func bisectedJSON(c bisect.Commit) object {
	return object{
		{"sha", c.SHA},
		{"title", c.Title},
		{"probability", c.Probability},
		{"runs", c.Runs},
		{"median", c.Median()},
		{"failure", orNull(c.Failure)},
	}
}
