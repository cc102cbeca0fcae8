package main

import (
	"encoding/json"
	"testing"
)

// document holds the JSON fields that scripts rely on, for every command. It is
// written apart from the program's own types, so that renaming a field fails a test.
type document struct {
	Rows     []row
	Warnings []struct{ File, Message string }
	Models   []struct {
		Name, Signoff string
		Owners        []string
		OnBehalf      bool `json:"on_behalf"`
	}
	Changes []struct {
		File, Pointer, Model, Config, Metric, Kind string
		Old, New                                   *float64
		ChangePct                                  *float64 `json:"change_pct"`
		Asserted                                   bool
		Settings                                   []struct{ Key, Old, New string }
	}
	Known     []knownRegression
	Series    []series
	Incidents []struct {
		ID, Date, Build, Kind string
		State                 string
		PreviousBuild         string `json:"previous_build"`
		Rows                  []string
		Known                 *knownRegression
	}
	Cells []struct {
		Within, Config, Variant, Metric, Status string
		Verdict                                 string
		N                                       int
		Mean, Ratio                             *float64
		RatioLow                                *float64 `json:"ratio_low"`
		RatioHigh                               *float64 `json:"ratio_high"`
		Best                                    bool
	}
}

type row struct {
	ID, Model, Config, Metric, Hardware, File, Pointer, Status string
	Baseline, Mean, CI95, Candidate, Proposed, Final           *float64
	CVPct                                                      *float64 `json:"cv_pct"`
	N                                                          int
	Flags                                                      []string
	Decision                                                   *string
	Weeks                                                      []weekOfRow
	Dropped                                                    []struct{ File, Date, Reason string }
	Backtest                                                   struct{ Runs, Met int }
	Trend                                                      string
	Reference                                                  *struct {
		Date string
		N    int
		Mean float64
	}
	Level          *struct{ Mean float64 }
	VsReferencePct *float64 `json:"vs_reference_pct"`
	Known          *knownRegression
	Reason, Link   string
	Previous       *struct{ Verb, Reason string }
}

type knownRegression struct{ ID, Link, Reason, Owner, Since, State string }

type weekOfRow struct {
	Week string
	N    int
	Mean float64
}

func (r row) location() string { return r.File + "#" + r.Pointer }

type series struct {
	ID, Model, Config, Variant, Metric, File, Pointer, Cause, Story string
	Better, Unit                                                    string
	Dropped, Partial                                                int
	NightsFailing                                                   int `json:"nights_failing"`
	N                                                               int
	Mean, Std, CI95                                                 *float64
	CVPct                                                           *float64 `json:"cv_pct"`
	Noisy                                                           bool
	Steps                                                           []struct {
		Date, Build   string
		PreviousBuild string  `json:"previous_build"`
		ChangePct     float64 `json:"change_pct"`
		Before, After float64
		Worse         bool
		Drift         []struct{ Key, Old, New string }
	}
}

func (p *project) json(arguments ...string) document {
	p.Helper()
	var parsed document
	p.must(json.Unmarshal([]byte(p.ok(append(arguments, "--format", "json")...)), &parsed))
	return parsed
}

// row finds a row by its FILE#POINTER.
func (d document) row(t testing.TB, location string) row {
	t.Helper()
	for _, r := range d.Rows {
		if r.location() == location {
			return r
		}
	}
	t.Fatalf("no row %s", location)
	return row{}
}

func (d document) signoff(name string) string {
	for _, m := range d.Models {
		if m.Name == name {
			return m.Signoff
		}
	}
	return ""
}

func (d document) decided() int {
	count := 0
	for _, r := range d.Rows {
		if r.Decision != nil {
			count++
		}
	}
	return count
}
