package match

import (
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/words"
)

// otherNames is for a row without runs to whose name none is near. It lists the names that no baseline has,
// and chooses none of them; "" if there are none.
func (b *caseBuilder) otherNames(row *model.Row, runs hardwareRuns, hardware string) string {
	if _, hasMatcher := b.baselineCase.Document.Layout.(baseline.MatchingLayout); hasMatcher {
		return ""
	}
	if len(runs) > 0 {
		lacking, spare := b.unpairedMetrics(row.Bucket, runs[hardware])
		if !slices.Contains(lacking, row.Metric) {
			return ""
		}
		return listNames(metricName, row.Metric, spare)
	}
	var models, configs []string
	for _, spare := range b.spareCases {
		if spare.model.Text == b.baselineCase.Test {
			configs = append(configs, spare.config.Text)
		} else if spare.config.Text == b.baselineCase.Key {
			models = append(models, spare.model.Text)
		}
	}
	if len(configs) > 0 {
		return listNames(configName, b.baselineCase.Key, configs)
	}
	return listNames(modelName, b.baselineCase.Test, models)
}

func listNames(kind nameKind, inBaselines string, inResults []string) string {
	const mostListed = 5
	if len(inResults) == 0 {
		return ""
	}
	var quoted []string
	for _, name := range inResults {
		quoted = append(quoted, jsontree.Quote(name))
	}
	const others = "no run has the %s %s; without a baseline are %s; " +
		`if one is the same, join it under [aliases] in plumbline.toml, as %[1]s."ITS NAME" = %[2]s`
	return fmt.Sprintf(others, kind, jsontree.Quote(inBaselines), words.Some(quoted, mostListed, ", "))
}
