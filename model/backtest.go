package model

import (
	"fmt"

	"plumbline/model/words"
)

// Backtest counts the window's runs that would pass a gate.
type Backtest struct {
	Runs int `json:"runs"`
	Met  int `json:"met"`
}

// Backtest tries limit on the window's runs. Without a limit or a direction, no run is tried.
func (r *Row) Backtest(limit Number) Backtest {
	var result Backtest
	if !limit.Known || r.Rule.Better == "" {
		return result
	}
	for _, value := range r.Series().In(r.Window) {
		result.Runs++
		if r.Rule.Meets(value, limit.Value) {
			result.Met++
		}
	}
	return result
}

// String spells the backtest as "met by 2 of 7 runs".
func (b Backtest) String() string {
	if b.Runs == 0 {
		return "no runs to try it on"
	}
	return fmt.Sprintf("met by %d of %s", b.Met, words.Count(b.Runs, "run"))
}
