package outcome

import (
	"strings"
	"testing"

	"plumbline/data/results"
)

// settled reads values such as "requests=100;failed=3".
func settled(values string, maxFailedPct float64) results.Record {
	var tally Tally
	for pair := range strings.SplitSeq(values, ";") {
		name, text, _ := strings.Cut(pair, "=")
		tally.Note(KindOf(name), name, text, 0)
	}
	var record results.Record
	tally.Settle(results.Options{MaxFailedPct: maxFailedPct}, &record)
	return record
}

func TestTheUsualWaysToSayThatARunFailed(t *testing.T) {
	for _, values := range []string{
		"failed_requests=95", "num_failed=1", "errors=95", "numErrors=2", "error=1", "error=connection refused",
		"error_message=boom", "Failure Count=3", "Failures/s=0.2", "Non-2xx or 3xx responses=7", "socket_errors=1",
		"errors_timeout=4", "timeouts=2", "timeout_count=2", "timeout=true", "timed_out=True", "oom=yes", "KO=3",
		"http_req_failed=0.02", "http_req_failed=2.5%", "dropped_iterations=9", "error_rate=0.5", "Error %=0.5",
		"errored=1", "incomplete=4", "success_rate=0.97", "success_rate=97", "success=0", "success=false", "ok=no",
		"passed=false", "completed=0", "completed=false", "completed=95/100", "num_prompts=100;completed=3",
		"Request Count=10;successful_requests=9", "requests=0", "outcome=failed", "status=503", "http_status=429",
		"response_code=500", "status=whatever", "result=FAIL", "state=timed out",
		"exit_code=137", "returncode=-9", "rc=1",
		"total_output_tokens=0", "empty_responses=3", "tokens_out=0",
		"failed_queries=9", "number of failed transactions=9", "vusers.failed=9", "server_errors=9", "stats.errors=9",
		"errors_5xx=9", "http_4xx=9", "http.codes.503=9", "ConnectionRefused=9", "requested=100;completed=3",
		"num_requests_started=100;num_completed_requests=3",
	} {
		if settled(values, 0).Failure == "" {
			t.Errorf("%s counts", values)
		}
	}
}

func TestWhatFailsNoRun(t *testing.T) {
	for _, values := range []string{
		"failed_requests=0", "errors=0.0", "error=", "error=None", "error=0.25", "timeout=30", "timed_out=false",
		"success=1;requests=100", "success=true", "success_rate=1", "success_rate=100", "success_rate=100%",
		"status=OK", "status=204", "result=12.5", "state=warm", "exit_code=0", "num_prompts=100;completed=100",
		"completed=2026-06-01T03:00:00Z", "completed=8/8", "Requests/s=0", "request_rate=0", "pass_rate=0.4",
		"test_error=0.1", "pass=2;requests=9", "bytes_sent=9;completed=1", "word_error_rate=0.1",
		"dropped_frames=3", "skipped=3", "output_tokens=128", "errors_per_token=1",
		"timeout_s=30", "error_s=2", "server_status=busy", "queries=0", "status_codes.200=9", "500=9",
		"started=1780000000;completed=8",
	} {
		if failure := settled(values, 0).Failure; failure != "" {
			t.Errorf("%s is dropped: %s", values, failure)
		}
	}
}

func TestAFewFailuresCountWhereTheirShareIsKnown(t *testing.T) {
	for values, want := range map[string]float64{
		"Request Count=100;Failure Count=2;Failures/s=0.1": 2,
		"error_rate=0.02":              2,
		"Error %=0.5":                  0.5,
		"num_prompts=100;completed=97": 3,
		"error_rate=0.06":              0,
		"errors=1":                     0,
		"requests=100;timed_out=true":  0,
	} {
		if got := settled(values, 5); got.FailedPct != want || (got.Failure == "") != (want > 0) {
			t.Errorf("%s: %v%% failed, and the reason is %q", values, got.FailedPct, got.Failure)
		}
	}
}

func TestAReasonQuotesNoMessage(t *testing.T) {
	for _, name := range []string{"error", "status", "success", "exit_code", "result"} {
		if failure := settled(name+"=error: secret", 0).Failure; failure != "its "+name+" is error" {
			t.Error(failure)
		}
		if failure := settled(name+"=secret", 0).Failure; strings.Contains(failure, "secret") {
			t.Error(failure)
		}
	}
}
