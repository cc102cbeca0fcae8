package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/incident"
)

// knownFile is one known regression, as TOML with a line for each series.
type knownFile struct {
	ID     string `toml:"id"`
	Link   string `toml:"link,omitempty"`
	Reason string `toml:"reason,omitempty"`
	Owner  string `toml:"owner,omitempty"`
	Author string `toml:"author"`
	At     string `toml:"at"`
	Until  string `toml:"until,omitempty"`
	Review string `toml:"review,omitempty"`
	// Meant marks a slowdown that its pull request accepts: of its series, only level against before counts.
	Meant bool `toml:"meant,omitempty"`
	// Untracked marks a regression that an old review still keeps, and that is no longer to count as known.
	Untracked bool          `toml:"untracked,omitempty"`
	Series    []knownSeries `toml:"series,inline,multiline"`
}

type knownSeries struct {
	Model    string   `toml:"model"`
	Title    string   `toml:"row"`
	Since    string   `toml:"since"`
	Seen     string   `toml:"seen"`
	Before   float64  `toml:"before"`
	Level    float64  `toml:"level"`
	N        int      `toml:"n"`
	Baseline *float64 `toml:"baseline,omitempty"`
	Test     string   `toml:"test"`
	Case     string   `toml:"case"`
	Steps    string   `toml:"steps,omitempty"`
	Load     string   `toml:"step,omitempty"`
	Hardware string   `toml:"hardware,omitempty"`
	Metric   string   `toml:"metric"`

	Recovered bool `toml:"recovered,omitempty"`
}

func encodeKnown(record KnownRecord) []byte {
	valid := func(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
	file := knownFile{
		ID:        record.ID,
		Link:      valid(record.Link),
		Reason:    valid(record.Reason),
		Owner:     valid(record.Owner),
		Author:    valid(record.Author),
		At:        record.At,
		Until:     record.Until.String(),
		Review:    record.Review,
		Meant:     record.Meant,
		Untracked: record.Untracked,
	}
	for _, series := range record.Series {
		line := knownSeries{
			Model:    series.Model,
			Title:    series.Title,
			Since:    series.Since.String(),
			Seen:     series.Seen.String(),
			Before:   series.Before,
			Level:    series.Level,
			N:        series.N,
			Test:     series.Address.Test,
			Case:     series.Address.Case,
			Steps:    series.Address.Load,
			Load:     series.Load,
			Hardware: series.Address.Hardware,
			Metric:   series.Address.Metric,

			Recovered: series.Recovered,
		}
		if series.Baseline.Known {
			line.Baseline = &series.Baseline.Value
		}
		file.Series = append(file.Series, line)
	}
	content, err := toml.Marshal(file)
	if err != nil {
		panic(err) // strings and numbers always encode
	}
	return content
}

func decodeKnown(raw []byte) (KnownRecord, error) {
	const deepest = 100 // the parser recurses on brackets
	text, _ := textfile.Decode(raw)
	if line := textfile.ConflictLine(text); line > 0 {
		return KnownRecord{}, fmt.Errorf("git conflict markers on line %d", line)
	}
	if bytes.Contains(text, bytes.Repeat([]byte("["), deepest)) {
		return KnownRecord{}, errors.New("it is nested too deeply")
	}
	var file knownFile
	if err := toml.Unmarshal(text, &file); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			err = fmt.Errorf("line %d: %s", line, strings.TrimPrefix(fault.Error(), "toml: "))
		}
		return KnownRecord{}, err
	}
	regression := &incident.Known{
		ID:     file.ID,
		Link:   file.Link,
		Reason: file.Reason,
		Owner:  file.Owner,
		Author: file.Author,
		At:     file.At,
		Review: file.Review,
		Meant:  file.Meant,
	}
	faults := []error{regression.Until.UnmarshalText([]byte(file.Until))}
	for _, line := range file.Series {
		series, err := line.series()
		regression.Series = append(regression.Series, series)
		faults = append(faults, err)
	}
	return KnownRecord{Known: regression, Untracked: file.Untracked}, cmp.Or(cmp.Or(faults...), regression.Check())
}

func (s knownSeries) series() (incident.KnownSeries, error) {
	series := incident.KnownSeries{
		Address: model.Address{Test: s.Test, Case: s.Case, Load: s.Steps, Hardware: s.Hardware, Metric: s.Metric},
		Model:   s.Model,
		Title:   s.Title,
		Load:    s.Load,
		Before:  s.Before,
		Level:   s.Level,
		N:       s.N,

		Recovered: s.Recovered,
	}
	if s.Baseline != nil {
		series.Baseline = model.Some(*s.Baseline)
	}
	if s.Metric == "" || s.Since == "" || s.Seen == "" || s.N < 1 || !model.Some(s.Before+s.Level).Known {
		return series, errors.New("a series lacks its metric, dates or level")
	}
	return series, cmp.Or(series.Since.UnmarshalText([]byte(s.Since)), series.Seen.UnmarshalText([]byte(s.Seen)))
}
