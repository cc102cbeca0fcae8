// Package prbody writes the documents that people read on GitHub: the PR body and a bug report.
package prbody

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/data/config"
	"plumbline/model"
	"plumbline/model/incident"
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
	if before = strings.TrimRight(before, " \n"); strings.TrimSpace(before) != "" {
		before += "\n\n"
	}
	after = words.If(strings.TrimSpace(after) != "", "\n"+strings.Trim(after, "\n")+"\n")
	return before, after, nil
}

// Pages returns the report alone. Its first page leaves some bytes free for the text around it.
func Pages(current *review.Review, base Base, reserved int) []string {
	b := &body{Review: current, base: base, rows: current.Paired(current.Rows())}
	b.findLoosenings()
	b.sortIncidents()
	blocks := slices.Concat(
		[]md.Block{b.purpose(), b.loosened()},
		b.incidents(),
		[]md.Block{b.knownRegressions(), b.keptRegressions(), b.signoffs(), b.leftOut()},
		b.weeklyTables(),
		b.modelTables(),
		titled("## Not updated", b.notUpdated()...),
		titled("## Runs and files that were not used", b.notUsed()...),
		titled("## Reproduce", b.reproduce()...),
	)
	return md.Pages(blocks, reserved)
}

// body is a review, with what several parts of its report need to know.
type body struct {
	*review.Review
	base       Base
	rows       []review.ModelRow
	loosenings []loosening

	inFull []toldIncident
	minor  []*incident.Incident // open, but small and harmless to the baselines
	// recovered holds those that began in the month up to the window's end, lasted for some builds, and are over.
	recovered []*incident.Incident
	// explained holds the rows that are under an incident, and so in no other section.
	explained map[model.RowID]bool
}

// titled puts a heading above the first of some blocks that has lines.
func titled(heading string, blocks ...md.Block) []md.Block {
	if at := slices.IndexFunc(blocks, func(block md.Block) bool { return len(block.Lines) > 0 }); at >= 0 {
		blocks[at] = md.Under(heading, blocks[at])
	}
	return blocks
}

func tableOf[T any](items []T, rowOf func(T) table.Row) md.Block {
	return table.Of("", items, rowOf).Block()
}

// reason spells why somebody did something, with their link.
func reason(why, link string) string {
	return words.Join(" ", md.Cell(why), words.If(model.IsWebLink(link), md.Link("tracking", link)))
}

// names lists people, and notifies none of them.
func names(people []string) string { return words.Some(words.Each(people, md.Name), 20, " ") }

func mentions(owners []string) string { return words.Some(words.Each(owners, md.Mention), 20, " ") }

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

// IsContinuation reports whether a file is a later page of some PR body.
func IsContinuation(content []byte) bool { return strings.HasPrefix(string(content), md.Continued) }

// IsPage reports whether a file is any page of some PR body.
func IsPage(content []byte) bool {
	return IsContinuation(content) || bytes.Contains(content, []byte("## Purpose\n\nUpdate the performance baselines"))
}
