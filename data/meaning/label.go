package meaning

import (
	"regexp"
	"strings"

	"plumbline/model/quantity"
)

var (
	settingName = regexp.MustCompile(`^((max|num|n)_)?(` +
		`concurrency|batch|batch_?size|bs|threads|workers|clients|gpus|(input|output|seq)_len|request_rate|` +
		`tp|tp_size|tensor_parallel(_size)?|dtype|quantization|backend|profile|mode|scenario|workload|dataset|` +
		`case|test|os|arch|goos|goarch|platform|region|(runner|machine|instance|build)_type)$`)
	remarkName = regexp.MustCompile(`(^|_)(url|uri|link|href|notes?|comments?|remarks?|message|msg|description|` +
		`title|author|uuid|timestamp|date|at|log)$|^(id|time|(run|job|request|trace|pipeline)_?id)$`)
	statisticName = regexp.MustCompile(`(^|_)(min|max|mean|avg|median|p\d+|std|stddev|stdev|stderr|variance|` +
		`baseline|threshold)$`)
	versionName = regexp.MustCompile(`(^|_)(version|ver|release|tag|sha|hash|commit|rev|digest|week|month|sprint)$`)
)

func labelWords(name string) string {
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" {
		return name
	}
	return quantity.Fold(name)
}

// IsSetting reports whether runs that differ in a label of this name are unlike, whatever they measured.
func IsSetting(name string) bool { return settingName.MatchString(labelWords(name)) }

// IsRemark reports whether a label of this name only describes a run or its value, and never causes it.
func IsRemark(name string) bool {
	name = labelWords(name)
	return remarkName.MatchString(name) || statisticName.MatchString(name)
}

// IsVersion reports whether a label of this name advances with time.
func IsVersion(name string) bool { return versionName.MatchString(labelWords(name)) }
