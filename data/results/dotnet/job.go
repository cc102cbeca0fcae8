package dotnet

import (
	"regexp"
	"strings"
)

var (
	// displayInfo is "Class.Method: Job(Key=Value, …) [Parameters]". A method's description is in single quotes.
	displayInfo = regexp.MustCompile(`^(?:[^':]*'.*?'|.*?): (.*?)(?:\((\w+=.*?)\))?(?: \[.*\])?$`)
	// madeUpName is the name of a job that was given none. It differs from run to run.
	madeUpName = regexp.MustCompile(`^(DefaultJob|Job-[A-Z]{6})$`)
	// samplingSetting says how long to measure, and not what.
	samplingSetting = regexp.MustCompile(
		`^(\w*(Iteration|Warmup|Launch|Invocation|Target)Count|\w*IterationTime|UnrollFactor|PowerPlanMode)=`)
)

// jobOf gives what sets a benchmark's job apart, such as its runtime; "" for the default job.
func jobOf(info string) string {
	parts := displayInfo.FindStringSubmatch(info)
	if parts == nil {
		return ""
	}
	name := parts[1]
	var kept []string
	if !madeUpName.MatchString(name) {
		kept = append(kept, name)
	}
	for setting := range strings.SplitSeq(parts[2], ", ") {
		if setting != "" && !samplingSetting.MatchString(setting) && !strings.HasSuffix(setting, "="+name) {
			kept = append(kept, setting)
		}
	}
	return strings.Join(kept, " ")
}
