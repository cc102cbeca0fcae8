package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"plumbline/data/github"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/series"
	"plumbline/data/textfile"
	"plumbline/data/web"
	"plumbline/model"
	"plumbline/model/gate"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Gate judges a change, such as a pull request.
type Gate struct{ *Project }

// Gated is the verdict on a change.
type Gated struct {
	*gate.Judgement
	// LastLines end what a command that failed had printed. They may hold secrets, so they are for a log alone.
	LastLines []string

	notOnMain model.Date // the last day on which main is known not to have had the change
	isLocal   bool       // both sides were measured on this machine
}

// Files judges a change's results against main's. Each file or folder is one run, and "-" is the standard input.
func (g Gate) Files(ctx context.Context, files []string, stdin io.Reader) (Gated, error) {
	request := g.request()
	request.NoHistory = !g.hasResults()
	faults, err := readChange(ctx, &request, files, stdin)
	if err != nil {
		return Gated{}, err
	}
	gated := Gated{Judgement: &gate.Judgement{Verdict: gate.Pass}}
	if slices.ContainsFunc(request.Trials, func(trial series.Trial) bool { return len(trial.Results) > 0 }) {
		if gated, err = g.againstMain(ctx, request); err != nil {
			return Gated{}, err
		}
	}
	gated.Doubt(faults...)
	return gated, nil
}

// readChange adds the files to the request's trials, and returns what is wrong with them.
func readChange(ctx context.Context, request *match.Request, files []string, stdin io.Reader) ([]string, error) {
	var faults []string
	for n, file := range files {
		if slices.Contains(files[:n], file) { // it would agree with itself
			continue
		}
		name := filepath.Base(file)
		if file == "-" {
			folder, err := os.MkdirTemp("", "plumbline-gate-")
			if err != nil {
				return nil, err
			}
			defer func() { _ = os.RemoveAll(folder) }()
			name = "the standard input"
			if file, err = saveStream(stdin, folder); err != nil {
				return nil, err
			}
		}
		trial, err := request.ReadTrial(ctx, file)
		if err != nil {
			faults = append(faults, name+": "+err.Error())
			continue
		}
		for _, fault := range trial.Faults {
			if fault.File == filepath.Base(file) {
				fault.File = name
			}
			faults = append(faults, fault.String())
		}
		request.Trials = append(request.Trials, trial)
	}
	return faults, ctx.Err()
}

func saveStream(stream io.Reader, folder string) (string, error) {
	content, err := io.ReadAll(io.LimitReader(stream, textfile.MaxSize+1))
	if err != nil {
		return "", err
	}
	file := filepath.Join(folder, nameFor(content))
	return file, os.WriteFile(file, content, 0o666)
}

func (g Gate) againstMain(ctx context.Context, request match.Request) (Gated, error) {
	read, err := g.readSeries(ctx, request)
	if empty, isEmpty := errors.AsType[*series.EmptyError](err); isEmpty {
		g.Listener.Warn(empty.Warnings...)
		return Gated{Judgement: gate.NotChecked(empty.Message)}, nil
	}
	if err != nil {
		return Gated{}, err
	}
	all := seriesOf(read)
	var sources []string
	newest := newestDay(all)
	if newest != 0 {
		sources = append(sources, "main's results up to "+withAge(newest))
	}
	if reviewed := g.takeFromReview(all); reviewed != 0 {
		sources = append(sources, "the review of "+withAge(reviewed))
	}
	if len(sources) == 0 {
		const neither = "nothing says how fast main is; give --results, commit a review, or measure with --run"
		return Gated{Judgement: gate.NotChecked(neither)}, nil
	}
	for _, s := range all {
		s.Known = read.Known.Ahead(s.Row)
	}
	j := gate.AgainstMain(all, request.Config.Gate.Enforcement() == model.Enforced)
	j.Against = strings.Join(sources, ", and ")
	return Gated{Judgement: j, notOnMain: newestDay(all)}, nil
}

func seriesOf(read *review.Review) []*gate.Series {
	var all []*gate.Series
	for _, m := range read.Models {
		for _, row := range eachLoad(m.Frozen) {
			all = append(all, &gate.Series{Row: row, Owners: m.Owners, Trials: row.Series().Trials})
		}
	}
	return all
}

func newestDay(all []*gate.Series) (day model.Date) {
	for _, s := range all {
		if builds := s.Row.Series().Builds; len(builds) > 0 {
			day = max(day, builds[len(builds)-1].Day())
		}
	}
	return day
}

func withAge(day model.Date) string {
	if age := int(model.DateOf(time.Now().UTC()) - day); age > 1 {
		return fmt.Sprintf("%s (%s old)", day, words.Count(age, "day"))
	}
	return day.String()
}

// takeFromReview gives the series of the models that have no results here their history from the newest review.
// It returns the last day of that review, or 0 if it gave none of them a history.
func (g Gate) takeFromReview(all []*gate.Series) (reviewed model.Date) {
	hasResults := map[string]bool{}
	for _, s := range all {
		hasResults[s.Row.Model] = hasResults[s.Row.Model] || len(s.Row.Series().Values) > 0
	}
	if !slices.ContainsFunc(all, func(s *gate.Series) bool { return len(s.Trials) > 0 && !hasResults[s.Row.Model] }) {
		return 0
	}
	opened, err := Reviews{g.unscoped()}.Open()
	if err != nil {
		if !errors.Is(err, ErrNoReview) {
			g.warnf("%v", err)
		}
		return 0
	}
	saved := map[seriesKey]*model.Row{}
	for _, m := range opened.Review.Models {
		for _, row := range eachLoad(m.WithAddable()) {
			saved[keyOfSeries(row)] = row
		}
	}
	for _, s := range all {
		key := keyOfSeries(s.Row)
		old := saved[key]
		if old == nil && g.Inputs.Hardware != "" { // the flag named a hardware that the review does not
			key.Hardware = ""
			old = saved[key]
		}
		if old == nil || hasResults[s.Row.Model] {
			continue
		}
		reviewed = opened.Review.Window.To
		now, then := s.Row.Series().RanOn, old.Series().RanOn
		if now != "" && then != "" && !strings.EqualFold(now, then) {
			s.Row.Hardware = now // its baseline is for no hardware in particular, and main ran on another
			continue
		}
		row := *old
		row.AllSeries = slices.Clone(old.AllSeries)
		row.Series().RanOn = cmp.Or(then, now)
		row.ID, row.BaselineRef, row.Rule = s.Row.ID, s.Row.BaselineRef, new(*s.Row.Rule)
		row.Rule.Better = cmp.Or(row.Rule.Better, old.Rule.Better)
		s.Row = &row
	}
	return reviewed
}

// Accept writes down the change's slowdown as one that is meant, and returns the folder of that file.
// It returns "" if nothing is worse.
func (g Gate) Accept(gated Gated, note review.Note) (string, error) {
	known := gated.Accept(gated.notOnMain, note.Reason)
	if known == nil {
		return "", nil
	}
	known.Author, known.At = note.By, note.At
	known.Owner = cmp.Or(known.Owner, note.By)
	if gated.isLocal { // this machine stands for whichever main runs on
		for n := range known.Series {
			known.Series[n].Address.Hardware = ""
		}
	}
	folder := g.home().Known()
	return paths.Portable(folder.Dir()), g.share(folder, known)
}

// Comment keeps a text as the gate's one comment on the pull request, and returns the comment's address.
// A token that may not write, as a fork's job has, costs only a warning, and the address is then "".
func (g Gate) Comment(ctx context.Context, env web.Environment, text string) (string, error) {
	hub, err := github.Connect(ctx, env, ".")
	if err != nil {
		return "", err
	}
	pull, err := hub.CurrentPull(ctx, ".")
	if err != nil {
		return "", err
	}
	address, err := hub.KeepComment(ctx, pull, "gate", text)
	if github.IsForbidden(err) {
		g.warnf("the digest is not on the pull request: %v", err)
		return "", nil
	}
	return address, err
}

// seriesKey is equal for one series wherever it was read from.
type seriesKey struct {
	model.Address
	load string
}

func keyOfSeries(row *model.Row) seriesKey { return seriesKey{row.InAnyFile(), row.Series().Load} }
