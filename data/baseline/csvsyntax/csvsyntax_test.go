package csvsyntax

import (
	"testing"

	"plumbline/data/baseline/baselinetest"
)

func TestACellIsNamedByItsLineAndColumn(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "é,100,0.5\r\n\r\n\"b,\nc\", 200 ,1\r\n",
		"1/2=100:100 whole", "1/3=0.5:0.5", "3/2=200:200 whole", "3/3=1:1")
}

func TestACommaIsDecimalBetweenSemicolons(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "name;ms\na;1,25\n", "2/2=1.25:1,25")
}

func TestANameWithACommaLeavesAnotherColumnItsPoint(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "gpus\tms\n0,1\t12.5\n", "2/1=0.1:0,1", "2/2=12.5:12.5")
}
