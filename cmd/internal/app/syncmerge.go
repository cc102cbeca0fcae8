package app

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"plumbline/data/git"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// takeIn brings in the remote branch's commits: all of them or, after an error, none.
func (e *exchange) takeIn(ctx context.Context, tip string) error {
	_, behind := e.branch.Distance(tip)
	e.outcome.TakenIn += behind
	if behind == 0 || e.DryRun {
		return nil
	}
	var err error
	if e.opened == nil {
		err = e.merge(tip)
	} else {
		err = e.opened.locked(ctx, func() error {
			if err := e.commit(nil); err != nil {
				return err
			}
			return e.merge(tip)
		})
	}
	if err != nil {
		return err
	}
	// The configuration may have come in too, and a newer review.
	e.Project = e.quiet()
	if err := e.Load(); err != nil {
		return err
	}
	return e.open()
}

func (e *exchange) merge(tip string) error {
	writer := e.writer()
	merged, err := e.branch.Merge(tip, func(both []git.Versions) ([][]byte, error) { return e.resolve(both, writer) })
	if err != nil {
		return err
	}
	incoming, err := e.branch.Differences("HEAD", merged)
	if err != nil {
		return err
	}
	changed, err := e.branch.Uncommitted()
	if err != nil {
		return err
	}
	inTheWay := slices.DeleteFunc(changed, func(file string) bool { return !slices.Contains(incoming, file) })
	if others := model.Without(inTheWay, writer.hasOnlyOwnChanges); len(others) > 0 {
		return fmt.Errorf("nothing was taken in or pushed: %s has changed %s, where you have uncommitted work; "+
			"commit or stash that, and run this again", e.branch, words.Some(others, 5, ", "))
	}
	return e.branch.Advance(merged, inTheWay)
}

// resolve gives the content of the files that both sides have changed, or every conflict that is not settled.
func (e *exchange) resolve(both []git.Versions, writer baselineWriter) ([][]byte, error) {
	var open review.Conflicts
	choose := func(conflict review.Conflict) (side review.Side) {
		if e.Choose != nil {
			side = e.Choose(conflict)
		}
		if side == "" && !slices.Contains(open, conflict) {
			open = append(open, conflict)
		}
		return side
	}
	contents := make([][]byte, len(both))
	for i, file := range both {
		var err error
		if contents[i], err = e.resolveFile(file, writer, choose); err != nil {
			return nil, err
		}
	}
	if len(open) > 0 {
		return nil, open
	}
	return contents, nil
}

func (e *exchange) resolveFile(
	file git.Versions, writer baselineWriter, choose func(review.Conflict) review.Side,
) ([]byte, error) {
	chooseWhole := func(conflict review.Conflict) ([]byte, error) {
		if choose(conflict) == review.Mine {
			return file.Mine, nil
		}
		return file.Theirs, nil
	}
	isOurs := e.opened != nil && strings.HasPrefix(file.Path, e.branch.Path(e.opened.Dir())+"/")
	switch {
	case isOurs && store.IsDecisions(file.Path):
		return store.MergeDecisions(file, choose)
	case isOurs && store.IsFrozen(file.Path):
		return chooseWhole(review.Conflict{
			About:  "the evidence, which you have both frozen anew",
			Mine:   "as it is here",
			Theirs: "as it is in " + e.branch.String(),
		})
	case writer.areAlike(file.Path, file.Base, file.Mine): // apply writes my side of it again
		return file.Theirs, nil
	}
	if merged, isClean := e.branch.MergeLines(file); isClean {
		return merged, nil
	}
	isBeside := func(folder string) bool { return path.Dir(file.Path) == e.branch.Path(folder) }
	if isOurs || slices.ContainsFunc(e.home().Shared(), isBeside) {
		mine, theirs := ownLines(file.Mine, file.Theirs), ownLines(file.Theirs, file.Mine)
		return chooseWhole(review.Conflict{About: file.Path, Mine: mine, Theirs: theirs})
	}
	return nil, fmt.Errorf("nothing was taken in or pushed: you and %s have changed the same lines of %s, "+
		"which is no part of the review; merge it with `git pull`, and run this again", e.branch, file.Path)
}

// ownLines quotes the start of what one version of a file has, and the other lacks.
func ownLines(own, other []byte) string {
	if own == nil {
		return "deleted"
	}
	var lines []string
	for line := range bytes.Lines(own) {
		if !bytes.Contains(other, line) {
			lines = append(lines, string(bytes.TrimSpace(line)))
		}
	}
	if len(lines) == 0 {
		return "shortened"
	}
	return words.Some(lines, 2, " ")
}
