package vllm

import (
	"strings"

	"plumbline/model"
)

// inlineSuffix marks a key whose content the runner writes to a temporary file.
// It then records that file's path, under the key without the suffix.
const inlineSuffix = "-inline"

// noteInlineKeys tells some settings which of their keys the runs record as a path.
func noteInlineKeys(settings *model.Settings) {
	for key := range settings.Values {
		recorded, _, isInline := strings.Cut(key+".", inlineSuffix+".")
		if !isInline {
			continue
		}
		if settings.StandIns == nil {
			settings.StandIns = map[string]string{}
		}
		settings.StandIns[recorded] = recorded + inlineSuffix
	}
}
