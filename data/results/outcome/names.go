// Package outcome reads what named values say about how a run went: a table's status, errors or completed
// column, or a metric of such a name. It is no format itself.
package outcome

import (
	"regexp"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

// Kind is what a value of some name says about its run.
type Kind uint8

// The kinds.
const (
	None           Kind = iota
	Status              // anything but a word for success fails the run
	Verdict             // only a word for failure does, since a result or a state may be anything
	ExitCode            // anything but 0 does
	Flag                // "true" does; a number is a setting, as in timeout=30
	Lost                // how many requests failed, or a message
	Error               // the same, but a fraction is a measurement, such as a margin
	LostPerSecond       // as locust's Failures/s
	LostShare           // as error_rate
	LostPct             // as error_pct
	Succeeded           // whether the run did, or how many requests did
	Completed           // how many requests did
	CompletedShare      // as success_rate
	Asked               // how many requests were sent
	Output              // how many tokens came back
)

// CountsFailures reports whether a number of this kind is worth judging even though it fails its run.
func (k Kind) CountsFailures() bool {
	return k == Lost || k == Error || k == LostPerSecond || k == LostShare || k == LostPct || k == CompletedShare
}

// IsQuantity reports whether a number of this kind may be a metric too, and not only a code or a yes.
func (k Kind) IsQuantity() bool { return k != Status && k != ExitCode && k != Succeeded }

var (
	// The fillers are left out of a name, so that num_failed_requests and http_req_failed are both "failed".
	requestWords = strings.Fields("requests reqs prompts")
	countWords   = strings.Fields("num n number count total totals")
	fillers      = slices.Concat(requestWords, countWords, percentWords, shareWords, strings.Fields(`
		request req response responses replies
		sent started iterations check checks http socket connect connection read write run job tests benchmark build
		of is was has last message msg reason type text value`))
	percentWords = strings.Fields("pct percent percentage")
	shareWords   = strings.Fields("rate ratio fraction")
	// subjects say what failed, or where. Only a count of failures may have one: server_errors, but not server_status.
	subjects = strings.Fields(`queries transactions operations ops calls samples sessions users vusers connections
		conn server client network api rpc stats summary metrics nb`)
	// badStatuses matches the stem of a count by HTTP status, such as errors_5xx or http.codes.503.
	badStatuses = regexp.MustCompile(`^(status|codes?|errors)*[45]xx$|^(status|codes?|errors)+[45]\d\d$`)
)

// kinds is keyed by a name's other words, joined.
var kinds = func() map[string]Kind {
	byName := map[string]Kind{}
	for kind, names := range map[Kind]string{
		Status:   "status statuscode teststatus outcome conclusion",
		Verdict:  "result testresult state verdict code pass valid",
		ExitCode: "exit exitcode exitstatus returncode returnstatus retcode rc errno",
		Flag:     "timeout skipped",
		Lost: `failed fail fails failure failures errors errored errs errorcode exception exceptions ko
			timeouts timedout timeouterrors errorstimeout errorsstatus crashed crashes aborted cancelled canceled
			killed oom oomkilled rejected dropped incomplete unfinished unsuccessful empty
			non2xx non2xx3xx non2xxor3xx refused`,
		Error:     "error err",
		Succeeded: "success ok passed",
		Completed: "completed complete succeeded successful successes finished done",
		Asked:     "attempted requested",
		Output:    "outputtokens completiontokens generatedtokens tokensout",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = kind
		}
	}
	return byName
}()

// KindOf reads a name in any spelling, as "Failure Count", numErrors or "Error %".
func KindOf(name string) Kind {
	words := quantity.Words(strings.ReplaceAll(name, "%", " pct"))
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	what, per, isQuotient := strings.Cut(strings.Join(words, " "), " per ")
	stem, subjectless := stemsOf(what)
	kind := kinds[stem]
	if kinds[subjectless] == Lost || badStatuses.MatchString(stem) {
		kind = Lost
	}
	isBad, isGood := kind == Lost || kind == Error || kind == Flag, kind == Succeeded || kind == Completed
	switch isShare := has(percentWords) || has(shareWords); {
	case isQuotient && isBad && quantity.IsTimeUnit(per):
		return LostPerSecond
	case isQuotient:
		return None
	case isBad && has(percentWords):
		return LostPct
	case isBad && isShare:
		return LostShare
	case isGood && isShare:
		return CompletedShare
	case isShare:
		return None
	case stem == "" && (has(requestWords) || what == "request count"):
		return Asked
	case stem == "code" && len(words) > 1: // as response_code
		return Status
	case kind == Flag && has(countWords) && stem == "timeout":
		return Lost
	case kind == Succeeded && (has(countWords) || has(requestWords)):
		return Completed
	}
	return kind
}

// stemsOf joins a name's words without the fillers, and again without the subjects too.
func stemsOf(words string) (stem, subjectless string) {
	for word := range strings.FieldsSeq(words) {
		if slices.Contains(fillers, word) {
			continue
		}
		if word == "s" { // seconds, and no plural: timeout_s is not timeouts
			word = "seconds"
		}
		stem += word
		if !slices.Contains(subjects, word) {
			subjectless += word
		}
	}
	return stem, subjectless
}

// ZeroIsValid is true of a metric that counts failures, for which 0 is the best result and no crash.
func ZeroIsValid(metric string) bool {
	kind := KindOf(metric)
	return kind.CountsFailures() && kind != CompletedShare
}
