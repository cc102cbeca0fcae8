package propose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/quantity"
)

// vocabulary is some lower-case words that keys and files' names are made of.
type vocabulary []string

func (v vocabulary) inName(name string) bool {
	return slices.ContainsFunc(quantity.Words(name), func(word string) bool { return slices.Contains(v, word) })
}

func (v vocabulary) isName(name string) bool {
	return !slices.ContainsFunc(quantity.Words(name), func(word string) bool { return !slices.Contains(v, word) })
}

func vocabularyOf(text string) vocabulary { return strings.Fields(text) }

const baselineText = `baseline baselines base expected expectations target targets golden goldens reference
	references budget budgets thresholds limits goals `

var (
	baselineWords = vocabularyOf(baselineText)
	// containerWords name a part of a file or of a repository, and nothing that is measured.
	containerWords = vocabularyOf(baselineText + `bench benchmark benchmarks results perf performance metrics values
		entries data tests test cases scenarios configs models skus hardware devices gpus platforms accuracy ci
		suites commands endpoints`)
	valueWords = vocabularyOf(baselineText + `value val mean median perf metric result score`)
	// allowanceWords say how far a number may be missed.
	allowanceWords = vocabularyOf(`tolerance tolerances threshold regression margin noise slack rtol atol`)
	// workloadWords say what a run is asked to do.
	workloadWords = vocabularyOf(`batch bs size len length seq concurrency threads tp pp dp isl osl`)
	// settingWords name how a run is made, not what it measures.
	settingWords = vocabularyOf(`num n iters iterations warmup seed version id timeout interval ttl port retry retries`)
	// looseMetricWords mark a metric in a file that is already thought to hold some.
	looseMetricWords = vocabularyOf(`time instruction instructions cycles bytes duration score`)

	modelWords    = vocabularyOf(`model models network`)
	configWords   = vocabularyOf(`config configs case cases scenario scenarios benchmark name test workload`)
	hardwareWords = vocabularyOf(`hardware gpu gpus device devices sku skus machine platform platforms arch`)
)

// hardwareLabel matches the usual labels of accelerators and processors.
var hardwareLabel = regexp.MustCompile(`(?i)(^|[^a-z0-9])(g?[abhv][1-9]00|[alt](4|10|20|40)[gs]?|mi\d{3}x?|gaudi\d?|` +
	`rtx.?\d{4}|tpu|xeon|epyc|graviton\d?|x86.64|amd64|arm64|aarch64)($|[^a-z0-9])`)

// LooksLikeHardware reports whether a key is a hardware's label, and little else.
func LooksLikeHardware(key string) bool {
	const mostWords = 4
	return hardwareLabel.MatchString(key) && len(quantity.Words(key)) <= mostWords
}

// NamedLikeBaselines reports whether a file's name, or its folder's, says that it holds baselines.
func NamedLikeBaselines(file string) bool {
	folder := path.Base(path.Dir(file))
	return baselineWords.inName(path.Base(file)) || folder != "target" && baselineWords.inName(folder)
}

func isSetting(key string) bool {
	isInput := workloadWords.inName(key) || settingWords.inName(key)
	return allowanceWords.inName(key) || isInput && model.DirectionOf(key) == ""
}

// ReadsLikeMetric reports whether a key is a measurement's name, whatever file it is in.
func ReadsLikeMetric(key string) bool {
	return !isSetting(key) && (model.NamesMetric(key) || model.DirectionOf(key) != "")
}

func foldMetric(metric string) string { return strings.Join(quantity.Words(metric), "_") }
