package rows

import (
	"strings"
	"testing"

	"plumbline/model/known"
	"plumbline/model/review"
	"plumbline/tui/screen/screentest"
	"plumbline/tui/widget"
)

type fake struct{ *screentest.Host }

func (fake) Shortcuts() []widget.Binding { return []widget.Binding{{Keys: "w"}} }
func (fake) Undo()                       {}
func (fake) AskWho()                     {}

func (fake) Track(*known.Regression, review.Note) {}
func (fake) Untrack([]string)                     {}

func opened(t *testing.T) *screentest.Host {
	host := screentest.NewHost(t)
	host.Push(New(fake{host}))
	return host
}

func TestAHeldKeyStopsAtTheEndOfItsModel(t *testing.T) {
	host := opened(t).Types("aaaaa").Shows("▸chat 3/3", "draw 0/1", "s signs, n goes on")
	host.Types("n").Shows("▸draw 0/1")
}

func TestAFilterOnANumberFindsNoLongerNumber(t *testing.T) {
	opened(t).Types("/c=1 enter").Shows("1 row listed").Types("A").Shows("chat 1/3")
}

func TestBulkAcceptLeavesARegression(t *testing.T) {
	opened(t).Types("*A").Shows("All models 3/4", "Left 1 regressed or flagged")
}

func TestARangeIsDecidedTogether(t *testing.T) {
	opened(t).Types("vjr").Shows("chat 2/3", "rejected")
}

func TestLooseningNeedsAReason(t *testing.T) {
	host := opened(t).Types("o 200 enter").Shows("needs a reason", "chat 0/3")
	host.Types("o 200 tab intended enter").Shows("chat 1/3", "+90.5%")
}

func TestColumnsComeAndGoWithTheWidth(t *testing.T) {
	host := opened(t).Types("i")
	for heading, leastWidth := range map[string]int{"WEEKS": 66, "CONFIG": 90} {
		if strings.Contains(host.Text(leastWidth-1, 21), heading) {
			t.Errorf("%s shows in %d cells", heading, leastWidth-1)
		}
		if !strings.Contains(host.Text(leastWidth, 21), heading) {
			t.Errorf("%s does not show in %d cells", heading, leastWidth)
		}
	}
}
