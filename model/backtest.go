package model

// Backtest counts the window's runs that would pass a gate.
type Backtest struct {
	Runs int `json:"runs"`
	Met  int `json:"met"`
}

// Backtest tries limit on the window's runs: of several loads, on the one that would miss it most often.
// Without a limit or a direction, no run is tried.
func (r *Row) Backtest(limit Number) Backtest {
	if !limit.Known || r.Rule.Better == "" {
		return Backtest{}
	}
	result := r.backtest(r.Series(), limit.Value)
	for i := range r.AllSeries {
		if i == r.Worst {
			continue
		}
		if other := r.backtest(&r.AllSeries[i], limit.Value); other.Runs-other.Met > result.Runs-result.Met {
			result = other
		}
	}
	return result
}

// ProposesGoal reports whether no run of the window meets the row's proposal.
func (r *Row) ProposesGoal() bool { return r.Proposed != r.Baseline && r.Backtest(r.Proposed).Met == 0 }

func (r *Row) backtest(series *Series, limit float64) Backtest {
	var result Backtest
	for _, value := range series.In(r.Window) {
		result.Runs++
		if r.Rule.Meets(value, limit) {
			result.Met++
		}
	}
	return result
}
