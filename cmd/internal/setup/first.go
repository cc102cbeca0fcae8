package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/match"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

const firstBaselines = "baselines.json"

// createBaselines makes a plain file with a null for each series of the results: the file or in the folder that is
// named, or else beside the configuration. It returns the number of days that the results have.
func (d *draft) createBaselines(ctx context.Context, named []string, settings *config.Config) (days int, err error) {
	target := d.dir
	if len(named) > 0 {
		target = named[0]
	}
	if !strings.EqualFold(filepath.Ext(target), ".json") {
		target = filepath.Join(target, firstBaselines)
	}
	if _, err := os.Lstat(target); err == nil {
		_, cause := formats.Baselines().Load([]string{target})
		const taken = "%s is there, and is not replaced; name a new file with --baselines"
		return 0, errors.Join(cause, fmt.Errorf(taken, target))
	}
	request := d.request(settings)
	request.Baselines = nil
	survey, err := match.ReadSurvey(ctx, request)
	if err != nil {
		return 0, err
	}
	series, splitBy := survey.FirstBaselines()
	if isNew := settings.Path == ""; isNew && len(splitBy) > 0 && d.splitBy == nil {
		d.splitBy, settings.Read.SplitBy = splitBy, splitBy // to split later would orphan these baselines
		return d.createBaselines(ctx, named, settings)
	}
	content, err := plainFile(series, request)
	if err != nil {
		return 0, err
	}
	document, err := formats.Baselines().Parse(filepath.Base(target), target, content)
	if err != nil {
		return 0, err
	}
	// Ordinary builds miss the goals that ratchet sets. A margin asks for it all the same.
	if rule := d.inputs.Rule.Over(settings.Rule); rule.Policy == "" && rule.MarginPct == nil {
		d.inputs.Rule.Policy = model.Guard
	}
	d.inputs.Baselines = []string{target}
	d.documents = []*baseline.Document{document}
	d.outcome.Warnings = append(d.outcome.Warnings, survey.Header().Warnings...)
	d.unreadable = nil // those warnings name them
	d.outcome.add(target, content, words.Count(len(series), "baseline")+", null until the first review sets them")
	return len(survey.Days()), nil
}

// level is one level of a plain file; a nil level is a null baseline.
type level map[string]level

// below returns the level under a key, making it if need be. The key "" stands for no level.
func (l level) below(key string) level {
	if key == "" {
		return l
	}
	if l[key] == nil {
		l[key] = level{}
	}
	return l[key]
}

// plainFile spells a plain baseline file with a null for each row.
func plainFile(rows []model.BaselineRef, request match.Request) ([]byte, error) {
	if len(rows) == 0 {
		return nil, errors.New("the results hold no valid value; `plumbline variance` shows what was dropped")
	}
	labels := words.Each(rows, func(row model.BaselineRef) string { return row.Hardware })
	fallback := request.FallbackHardware(labels)
	root := level{}
	for _, row := range rows {
		if row.NameHardware && row.Hardware == results.UnknownHardware {
			continue
		}
		block := root.below(row.Test).below(row.Case)
		if row.NameHardware {
			block = block.below(cmp.Or(row.Hardware, fallback))
		}
		block[row.Metric] = nil
	}
	content, err := json.Marshal(root,
		json.Deterministic(true), json.FormatNilMapAsNull(true),
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(content, '\n'), err
}
