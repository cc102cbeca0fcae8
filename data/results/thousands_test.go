package results_test

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

func TestAPointMayGroupThousandsBesideAnotherNightsNumber(t *testing.T) {
	const header = "model\tconfig\tms\n"
	dir := folderOf(t, map[string]string{
		"1.tsv": header + "m\tc\t987\n",
		"2.tsv": header + "m\tc\t1.012\n",
		"3.tsv": header + "m\tother\t1.013\n",
	})
	found, warnings := scanTables(t, dir)
	for _, result := range found {
		if (result.Failure != "") != (result.File == "2.tsv") {
			t.Errorf("%s: %q", result.File, result.Failure)
		}
	}
	if got := resultstest.Spell(nil, warnings); !strings.Contains(got, "1.012 beside 987") {
		t.Error(got)
	}
}
