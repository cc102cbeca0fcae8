package store

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/incident"
)

// knownRecord is one known regression, as TOML with a line for each series.
type knownRecord struct {
	incident.Known
	// Untracked marks a regression that an old review still keeps, and that is no longer to count as known.
	Untracked bool        `toml:"untracked,omitempty"`
	Lines     []knownLine `toml:"series,inline,multiline"`

	name string // of its file
}

// knownLine is a series, with its baseline and its address spelled out.
type knownLine struct {
	incident.KnownSeries
	Number   *float64 `toml:"baseline,omitempty"`
	Test     string   `toml:"test"`
	Case     string   `toml:"case"`
	Steps    string   `toml:"steps,omitempty"`
	Hardware string   `toml:"hardware,omitempty"`
	Metric   string   `toml:"metric"`
}

func (r knownRecord) encode() []byte {
	for _, typed := range []*string{&r.Link, &r.Reason, &r.Owner, &r.Author} {
		*typed = strings.ToValidUTF8(*typed, "\ufffd")
	}
	r.Lines = nil
	for _, series := range r.Series {
		at := series.Address
		line := knownLine{series, nil, at.Test, at.Case, at.Load, at.Hardware, at.Metric}
		if series.Baseline.Known {
			line.Number = &series.Baseline.Value
		}
		r.Lines = append(r.Lines, line)
	}
	content, err := toml.Marshal(r)
	if err != nil {
		panic(err) // strings and numbers always encode
	}
	return content
}

func readKnown(path string) (record knownRecord, err error) {
	const deepest = 100 // the parser recurses on brackets
	raw, err := textfile.Read(path)
	if err != nil {
		return record, textfile.Cause(err)
	}
	text, _ := textfile.Decode(raw)
	if line := textfile.ConflictLine(text); line > 0 {
		return record, fmt.Errorf("git conflict markers on line %d", line)
	}
	if bytes.Contains(text, bytes.Repeat([]byte("["), deepest)) {
		return record, errors.New("it is nested too deeply")
	}
	if err := toml.Unmarshal(text, &record); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			err = fmt.Errorf("line %d: %s", line, strings.TrimPrefix(fault.Error(), "toml: "))
		}
		return record, err
	}
	for _, s := range record.Lines {
		if s.Metric == "" || s.Since == 0 || s.Seen == 0 || s.N < 1 || !model.Some(s.Before+s.Level).Known {
			return record, errors.New("a series lacks its metric, dates or level")
		}
		s.Address = model.Address{Test: s.Test, Case: s.Case, Load: s.Steps, Hardware: s.Hardware, Metric: s.Metric}
		if s.Number != nil {
			s.Baseline = model.Some(*s.Number)
		}
		record.Series = append(record.Series, s.KnownSeries)
	}
	record.name = filepath.Base(path)
	return record, record.Check()
}
