package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/model"
	"plumbline/model/words"
)

// Renames asks whether two names are one test's, and keeps the answers with the project.
type Renames struct{ *Project }

// Known returns the answers that are saved, which a sync may have added to.
func (r Renames) Known() model.Renames {
	known, _ := r.home().Renames() // Load has warned
	return known
}

// Open returns the questions that the current review and today's results ask, and that nobody has answered.
func (r Renames) Open(ctx context.Context) ([]model.Rename, error) {
	headers, err := r.headers(ctx)
	var open []model.Rename
	known := r.Known()
	for _, header := range headers {
		for _, question := range header.Questions {
			if !known.Answers(question) && !slices.Contains(open, question) {
				open = append(open, question)
			}
		}
	}
	return open, err
}

// headers returns those of the current review and of today's results. It fails only if neither can be read.
func (r Renames) headers(ctx context.Context) (headers []model.Header, err error) {
	if opened, err := (Reviews{r.quiet()}).Open(); err == nil {
		header := opened.Whole().Header
		for _, row := range opened.Review.Rows() {
			header.Names = append(header.Names, row.Name())
		}
		headers = append(headers, header)
	}
	request := r.request()
	request.EverySeries = true
	today, err := Planning{r.quiet()}.plan(ctx, request, match.RowsOnly)
	if err == nil {
		headers = append(headers, today.Header)
	} else if len(headers) == 0 {
		return nil, err
	}
	return headers, ctx.Err()
}

// Find returns the renames that two typed names stand for: one of a test, or one in each test that has both cases.
func (r Renames) Find(ctx context.Context, old, new string) ([]model.Rename, error) {
	if old == new {
		return nil, errors.New("the two names are the same")
	}
	headers, err := r.headers(ctx)
	if err != nil {
		return nil, err
	}
	known := r.Known()
	pairs := slices.Concat(known.Same, known.Different)
	var names []model.Name
	for _, header := range headers {
		pairs = append(pairs, header.Questions...)
		names = append(names, header.Names...)
	}
	for _, pair := range pairs {
		names = append(names, pair.Old, pair.New)
	}
	found, err := renamesAmong(names, old, new)
	if err != nil {
		return nil, err
	}
	return r.within(found)
}

func renamesAmong(names []model.Name, old, new string) (found []model.Rename, err error) {
	exists := map[model.Name]bool{}
	var spellings []string
	for _, name := range names {
		exists[name], exists[model.Name{Test: name.Test}] = true, true
		spellings = append(spellings, name.Test, name.Own())
	}
	candidates := []model.Rename{{Old: model.Name{Test: old}, New: model.Name{Test: new}}}
	for _, name := range names {
		if name.Case == old {
			candidates = append(candidates, model.Rename{Old: name, New: model.Name{Test: name.Test, Case: new}})
		}
	}
	for _, rename := range candidates {
		if exists[rename.Old] && exists[rename.New] && !slices.Contains(found, rename) {
			found = append(found, rename)
		}
	}
	for _, typed := range []string{old, new} {
		if !slices.Contains(spellings, typed) {
			const unknown = "no test, model or config is called %q; the nearest is %q"
			return nil, fmt.Errorf(unknown, typed, words.Nearest(typed, spellings))
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%q and %q are neither two tests, nor two configs of one model", old, new)
	}
	return found, nil
}

// within keeps the renames of configs to the models that --model names.
func (r Renames) within(found []model.Rename) ([]model.Rename, error) {
	if len(found) == 1 || len(r.Inputs.Models) == 0 {
		return found, nil
	}
	modelOf := func(rename model.Rename) string { return r.Config.ModelName(rename.Old.Test) }
	chosen, err := model.PickModels(r.Inputs.Models, model.SortedSet(words.Each(found, modelOf)))
	return model.Where(found, func(rename model.Rename) bool { return slices.Contains(chosen, modelOf(rename)) }), err
}

// Answered is the outcome of Answer.
type Answered struct {
	model.Renames
	Folder string
	// Refreshed is set if the review under way has taken the answers in; if it could not, NotRefreshed says why.
	Refreshed    *Refreshed
	NotRefreshed error
}

// Answer saves answers for good. If they bear on the review under way, it freezes that again, on the same builds.
func (r Renames) Answer(ctx context.Context, answers model.Renames) (Answered, error) {
	if err := r.home().SaveRenames(answers); err != nil {
		return Answered{}, err
	}
	if err := r.Load(); err != nil { // Config holds the earlier answers
		return Answered{}, err
	}
	answered := Answered{Renames: answers, Folder: r.home().RenamesFolder()}
	whole := r.quiet()
	whole.Inputs = config.Inputs{Config: r.Inputs.Config}
	reviews := Reviews{whole}
	if opened, err := reviews.Open(); err == nil && !opened.IsPast() && opened.Whole().Concerns(answers) {
		refreshed, err := reviews.refresh(ctx, true)
		isAsked := slices.ContainsFunc(opened.Whole().Questions, answers.Answers)
		if err == nil {
			answered.Refreshed = &refreshed
		} else if isAsked || !errors.Is(err, errOtherRows) { // otherwise the review is from before the rename
			answered.NotRefreshed = err
		}
	}
	return answered, nil
}
