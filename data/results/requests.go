package results

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// EmptyReplies is the Failure of a run whose requests completed and gave nothing.
const EmptyReplies = "its replies were empty"

// Requests counts a run's requests. A count that its file lacks is NaN.
type Requests struct{ Asked, Completed, Failed float64 }

// failure says why the counts disqualify a run where no request may fail; "" if they do not.
func (r Requests) failure() string {
	switch {
	case r.Failed > 0:
		return fmt.Sprintf("%s of its requests failed", model.Spell(r.Failed))
	case r.Completed == 0:
		return "it crashed: no request completed"
	case r.Completed < r.Asked:
		return fmt.Sprintf("only %s of %s requests completed", model.Spell(r.Completed), model.Spell(r.Asked))
	case r.Completed < 0 || math.IsNaN(r.Completed):
		return "it does not say how many requests completed"
	}
	return ""
}

// failedPct is the share of the requests that failed or never completed.
func (r Requests) failedPct() float64 {
	lost := 0.0
	if r.Failed > 0 {
		lost = r.Failed
	}
	if r.Asked-r.Completed > lost {
		lost = r.Asked - r.Completed
	}
	return 100 * lost / (r.Completed + lost)
}

// Count fails a record for its requests, unless so few were lost that the options let it count.
// A record that has failed already stays as it is.
func (o Options) Count(record *Record, requests Requests) {
	failure := requests.failure()
	switch {
	case failure == "" || record.Failure != "":
	case requests.Completed > 0 && requests.failedPct() <= o.MaxFailedPct:
		record.FailedPct = requests.failedPct()
	default:
		record.Failure = failure
	}
}

// TimePerToken is how long a request took for each token after the first.
func TimePerToken(ttft, total, tokens float64) float64 { return (total - ttft) / max(tokens-1, 1) }

// Percentile sorts some requests' times, and interpolates among them. It is NaN if there are none, or one is NaN.
func Percentile(times []float64, pct float64) float64 {
	if len(times) == 0 || slices.ContainsFunc(times, math.IsNaN) {
		return math.NaN()
	}
	slices.Sort(times)
	return stats.Percentile(times, pct)
}
