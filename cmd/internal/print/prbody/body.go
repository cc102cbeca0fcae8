// Package prbody writes the documents that people read on GitHub: the PR body and a bug report.
package prbody

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/data/config"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Body returns the PR body, followed by its continuations if it is too long for one.
// It is the same before and after apply.
func Body(current *review.Review, base Base) ([]string, error) {
	before, after, err := Frame(current.Template)
	if err != nil {
		return nil, err
	}
	pages := Pages(current, base, len(before)+len(after))
	pages[0] = before + pages[0] + after
	return pages, nil
}

// Frame returns the project's text before and after the report. A blank line on each side keeps it
// out of the report's first heading and last block.
func Frame(template string) (before, after string, err error) {
	before, after, _ = strings.Cut(template, config.Placeholder)
	if len(before)+len(after) > md.Limit/2 {
		const tooLong = "the template takes more than half of a PR body's %d characters; shorten it"
		return "", "", fmt.Errorf(tooLong, md.Limit)
	}
	return leading(before), trailing(after), nil
}

// Pages returns the report alone. Its first page leaves some bytes free for the text around it.
func Pages(current *review.Review, base Base, reserved int) []string {
	told, weaker := incidentsOf(current), loosenings(current, base)
	blocks := slices.Concat(
		[]md.Block{purpose(current, base, weaker, told), loosened(current, weaker)},
		told.blocks(current),
		[]md.Block{knownRegressions(current, told), keptRegressions(current, told)},
		[]md.Block{signoffs(current), leftOut(current)},
		weeklyTables(current, told),
		modelTables(current),
		appendix(current),
	)
	return md.Pages(blocks, reserved)
}

func leading(text string) string {
	trimmed := strings.TrimRight(text, " \n")
	if strings.TrimSpace(text) == "" {
		return trimmed
	}
	return trimmed + "\n\n"
}

func trailing(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return "\n" + strings.Trim(text, "\n") + "\n"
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

func signoffs(current *review.Review) md.Block {
	var lines []string
	for _, m := range current.Models {
		if m.SignoffState() != review.NotNeeded {
			lines = append(lines, signoffLine(m))
		}
	}
	return md.Under("## Sign-offs", md.Block{Lines: lines})
}

// signoffLine mentions a listed owner, and names anybody else without notifying them.
func signoffLine(m *review.ModelReview) string {
	signoff := m.Answers.Signoff
	signer := md.Name(signoff.By)
	var mentions []string
	for _, owner := range m.Owners {
		mentions = append(mentions, md.Mention(owner))
		if review.SamePerson(owner, signoff.By) {
			signer = md.Mention(owner)
		}
	}
	owners := words.Some(mentions, 20, " ")
	if m.OnBehalf() {
		signer += " on behalf of " + owners
	}
	var note string
	if signoff.Reason != "" {
		note = "(" + md.Text(signoff.Reason) + ")"
	}
	name := md.Text(m.Name)
	switch m.SignoffState() {
	case review.Signed:
		return words.Join(" ", "- 🆗", name, signer, note)
	case review.Skipped:
		return words.Join(" ", "- NA", name, note, "skipped by", signer)
	case review.NoRuns:
		return words.Join(" ", "- ⚠", name, owners, "has no valid run in the window")
	case review.NoBaselines:
		return words.Join(" ", "- ⚠", name, owners, "is measured, and has no baselines")
	case review.Stale:
		return words.Join(" ", "- ⏳", name, owners, "pending: the sign-off by", md.Name(signoff.By), "is stale")
	}
	return words.Join(" ", "- ⏳", name, owners, "pending")
}

// IsContinuation reports whether a file is a later page of some PR body.
func IsContinuation(content []byte) bool { return strings.HasPrefix(string(content), md.Continued) }

// IsPage reports whether a file is any page of some PR body.
func IsPage(content []byte) bool {
	return IsContinuation(content) || bytes.Contains(content, []byte("## Purpose\n\nUpdate the performance baselines"))
}
