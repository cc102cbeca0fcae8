// Package prbody writes the documents that people read on GitHub: the PR body, an audit and a bug report.
package prbody

import (
	"fmt"
	"strings"

	"plumbline/data/config"
	md "plumbline/data/render/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Body returns the PR body, followed by its continuations if it is too long for one.
// It depends on the review alone, so it is the same before and after apply.
func Body(r *review.Review) ([]string, error) {
	before, after, _ := strings.Cut(r.Template, config.Placeholder)
	if len(before)+len(after) > md.Limit/2 {
		return nil, fmt.Errorf("the template takes more than half of a PR body's %d characters; shorten it", md.Limit)
	}
	blocks := []md.Block{purpose(r), signoffs(r), loosened(r), keptRegressions(r), leftOut(r)}
	blocks = append(blocks, weeklyTables(r)...)
	blocks = append(blocks, modelTables(r)...)
	blocks = append(blocks, appendix(r)...)
	pages := md.Pages(blocks, len(before)+len(after)+2)
	// A blank line on each side keeps the project's text out of our first heading and last block.
	before = strings.TrimRight(before, " \n") + words.If(strings.TrimSpace(before) != "", "\n\n")
	after = words.If(strings.TrimSpace(after) != "", "\n"+strings.Trim(after, "\n")+"\n")
	pages[0] = before + pages[0] + after
	return pages, nil
}

// PartName is the file for a page of the body: path itself, then path-2.md and so on.
func PartName(path string, page int) string {
	if page == 0 {
		return path
	}
	dot := strings.LastIndexByte(path, '.')
	if dot <= strings.LastIndexAny(path, `/\`)+1 {
		dot = len(path)
	}
	return fmt.Sprintf("%s-%d%s", path[:dot], page+1, path[dot:])
}

func purpose(r *review.Review) md.Block {
	window := r.Window
	builds := ""
	if window.FirstBuild != "" {
		link := func(build string) string {
			return md.Link(md.Text(build), r.Links.BuildURL(&model.Build{ID: build}))
		}
		builds = ", builds " + link(window.FirstBuild) + "–" + link(window.LastBuild)
	}
	lines := []string{
		fmt.Sprintf("Update the performance baselines from the runs of %s (%s to %s%s). By the %s policy, %s.\n",
			window.Dates(), window.From, window.To, builds, md.Text(string(r.Rule.Policy)), explain.RuleSentence(r.Rule)),
		"- " + counts(r),
	}
	bullet := func(text string) {
		if text != "" {
			lines = append(lines, "- "+text)
		}
	}
	bullet(backtest(r))
	for _, m := range r.Models {
		bullet(exception(r, m))
	}
	bullet(words.If(r.SkippedFiles() > 0, "⚠ "+words.Count(r.SkippedFiles(), "result file")+" skipped, whole or in part, as unreadable; see the end."))
	bullet(words.If(r.LastReview != "", "The previous review, of "+md.Text(r.LastReview)+"."))
	return md.Under("## Purpose", md.Block{Lines: lines})
}

func counts(r *review.Review) string {
	var tightened, loosened, added, removed int
	for _, m := range r.Models {
		for _, row := range m.Rows {
			switch final := m.Final(row); {
			case m.Removes(row):
				removed++
			case final == row.Baseline:
			case !row.Baseline.Known:
				added++
			case row.Loosens(final):
				loosened++
			default:
				tightened++
			}
		}
	}
	tally := r.Tally()
	part := func(n int, what string) string { return words.If(n > 0, fmt.Sprintf("%d %s", n, what)) }
	changes := words.Join(", ", part(tightened, "tightened"), part(loosened, "loosened"), part(added, "added"), part(removed, "removed"))
	return words.Join("; ",
		fmt.Sprintf("**%d of %s changed**", tally.Changed, words.Count(tally.Rows, "baseline"))+words.If(changes != "", ": "+changes),
		words.If(tally.Kept > 0, words.Count(tally.Kept, "regression")+" with the baseline kept"),
		part(tally.Undecided(), "undecided and not written")) + "."
}

func backtest(r *review.Review) string {
	var sum model.Backtest
	for _, m := range r.Models {
		one := m.Backtest()
		sum.Runs, sum.Met = sum.Runs+one.Runs, sum.Met+one.Met
	}
	if sum.Runs == 0 {
		return ""
	}
	return fmt.Sprintf("Backtest: %d of the window's %d measurements (%.0f%%) would meet their updated baseline, with a tolerance of %s%%.",
		sum.Met, sum.Runs, 100*float64(sum.Met)/float64(sum.Runs), model.Spell(r.Rule.TolerancePct))
}

// exception says how a model's rule, window or results differ from the review's.
func exception(r *review.Review, m *review.ModelReview) string {
	var parts []string
	if m.Window.From != r.Window.From || m.Window.To != r.Window.To {
		parts = append(parts, "its window is "+m.Window.Dates())
	}
	if explain.RuleSentence(m.Rule) != explain.RuleSentence(r.Rule) {
		parts = append(parts, explain.RuleSentence(m.Rule))
	}
	told := map[string]bool{}
	for _, row := range m.Rows {
		if !told[row.Metric] && row.Rule.Short() != m.Rule.Short() {
			told[row.Metric], parts = true, append(parts, md.Text(row.Metric)+" follows "+row.Rule.Short())
		}
	}
	if m.OwnResults {
		parts = append(parts, "the runs are an owner's own")
	}
	return words.If(len(parts) > 0, "For "+md.Text(m.Name)+", "+words.Some(parts, 6, "; ")+".")
}

func signoffs(r *review.Review) md.Block {
	var lines []string
	for _, m := range r.Models {
		signoff, name := m.Answers.Signoff, md.Text(m.Name)
		var owners []string
		signer := md.Name(signoff.By)
		for _, owner := range m.Owners {
			if owners = append(owners, md.Mention(owner)); review.SamePerson(owner, signoff.By) {
				signer = md.Mention(owner)
			}
		}
		awaited := words.Some(owners, 20, " ")
		signer += words.If(m.OnBehalf(), " on behalf of "+awaited)
		note := words.If(signoff.Reason != "", "("+md.Text(signoff.Reason)+")")
		switch m.SignoffState() {
		case review.Signed:
			lines = append(lines, words.Join(" ", "- 🆗", name, signer, note))
		case review.Skipped:
			lines = append(lines, words.Join(" ", "- NA", name, note, "skipped by", signer))
		case review.Stale:
			lines = append(lines, words.Join(" ", "- ⏳", name, awaited, "pending: the sign-off by", md.Name(signoff.By), "is stale"))
		case review.Pending:
			lines = append(lines, words.Join(" ", "- ⏳", name, awaited, "pending"))
		}
	}
	return md.Under("## Sign-offs", md.Block{Lines: lines})
}

// IsContinuation reports whether a file is a later page of some PR body.
func IsContinuation(content []byte) bool { return strings.HasPrefix(string(content), md.Continued) }
