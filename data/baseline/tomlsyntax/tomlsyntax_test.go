package tomlsyntax

import (
	"testing"

	"plumbline/data/baseline/baselinetest"
)

func TestANumberKnowsItsBytes(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "['é.x']\r\nms = +1.50 # note\r\nn = 0x10\r\nday = 2026-06-01\r\n",
		"é.x/ms=1.5:+1.50", "é.x/n=16:0x10 whole")
}

func TestAnArrayOfTablesIsAList(t *testing.T) {
	baselinetest.CheckNumbers(t, Syntax{}, "[[r]]\nms = 1.0\n[r.s]\nms = 2.0\n[[r]]\ns.ms = [3.0]\n",
		"r/0/ms=1:1.0", "r/0/s/ms=2:2.0", "r/1/s/ms/0=3:3.0")
}
