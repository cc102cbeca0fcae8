package audit

import (
	"strconv"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

// verified judges the change of a row's baseline to a number as written.
func verified(t *testing.T, text string, row *model.Row, neighbours ...*model.Row) Verdict {
	t.Helper()
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	rows := append([]*model.Row{row}, neighbours...)
	for _, each := range rows {
		each.File = "b.json"
		each.Pointer = "/" + each.Config
	}
	was := Gate{BaselineRef: row.BaselineRef, Better: model.Lower}
	now := was
	now.Baseline = model.Some(value)
	now.Spelling = text
	result := Compare([]Gate{was}, []Gate{now})
	result.Verify(rows, nil)
	return result.Changes[0].Verdict
}

func TestAValueAgreesWithinItsOwnRounding(t *testing.T) {
	for text, want := range map[string]bool{
		"39.1704": true, "39.17": true, "39.2": true, "39": true, "3.9e1": true,
		"39.1705": false, "39.20": false, "39.0": false, "40": false,
	} {
		verdict := verified(t, text, modeltest.Steady("a", 50, 41.232))
		if verdict.Agrees != want || verdict.Expected != model.Some(39.1704) {
			t.Errorf("%s: %+v", text, verdict)
		}
	}
}

func TestTheSlipIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"33.25":   "7/8 of the candidate, as if 1 crashed or missing build had been averaged in as zero",
		"32.5714": "6/7 of the candidate",
		"44.3333": "divided by 6",
		"42":      "the wrong way",
		"40":      "forgotten",
		"36.1":    "twice",
		"38000":   "1000 times",
		"0.038":   "1/1000",
		"76":      "neighbouring load, b latency_ms",
		"43.70":   "newest run alone",
		"31.41":   "no known slip",
	} {
		row := modeltest.Row("a", 50, 39, 39, 39, 39, 39, 39, 46)
		verdict := verified(t, text, row, modeltest.Steady("b", 90, 80))
		if !verdict.Disagrees() || !strings.Contains(verdict.Message, want) {
			t.Errorf("%s: %+v, want %q", text, verdict, want)
		}
	}
}

func TestNoLooseningAgreesUnlessTheRuleMakesIt(t *testing.T) {
	if verdict := verified(t, "57", modeltest.Steady("a", 50, 60)); verdict.Agrees || verdict.Expected.Value != 50 {
		t.Errorf("the candidate of a regression: %+v", verdict)
	}
	if verdict := verified(t, "11", modeltest.Steady("a", 10.6, 11.1)); !verdict.Disagrees() {
		t.Errorf("10.545, rounded past the old 10.6: %+v", verdict)
	}
	if verdict := verified(t, "57", modeltest.Row("a", 50, 60, 60)); verdict.Expected.Known || verdict.Disagrees() {
		t.Errorf("with two runs: %+v", verdict)
	}
}

func TestADecimalCommaCountsItsDigits(t *testing.T) {
	change := Change{New: model.Some(39.49)}
	change.Spelling = "39,49"
	number := asWritten(change)
	if number.rounds(39.1497) || !number.rounds(39.4912) {
		t.Errorf("its last digit is taken for %v, want 0.01", number.lastDigit)
	}
}
