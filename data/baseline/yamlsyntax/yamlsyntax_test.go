package yamlsyntax

import (
	"testing"

	"plumbline/data/baseline/baselinetest"
)

func TestANumberKnowsItsBytes(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "# é\r\né: {ms: 1.50, n: 1_000}  # note\r\nlist:\r\n- 2e3\r\n- text\r\n",
		"é/ms=1.5:1.50", "é/n=1000:1_000 whole", "list/0=2000:2e3")
}

func TestANumberThatAnAliasRepeatsIsMarkedInBothPlaces(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "a: &a {x: 1.5, y: 2.5}\nb: {<<: *a, y: 3.5}\n",
		"a/x=1.5:1.5 aliased", "a/y=2.5:2.5", "b/y=3.5:3.5", "b/x=1.5:1.5 aliased")
}
