package setup

import (
	"cmp"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/match"
	"plumbline/data/results"
	"plumbline/model"
)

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
	var labels []string
	for _, row := range rows {
		labels = append(labels, row.Hardware)
	}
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
