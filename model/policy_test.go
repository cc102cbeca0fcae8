package model

import "testing"

func TestRoundingKeepsASmallValuesMargin(t *testing.T) {
	for name, c := range map[string]struct {
		policy     Policy
		better     Direction
		mean       float64
		want, once float64 // once is what a rule without KeepDigits gives, as saved reviews have it
	}{
		"ratchet":               {Ratchet, Lower, 0.001237, 0.001175, 0.0012},
		"ratchet, within 1%":    {Ratchet, Lower, 0.01237, 0.0118, 0.0118},
		"guard, lower":          {Guard, Lower, 0.001237, 0.001262, 0.0013},
		"guard, higher":         {Guard, Higher, 0.001299, 0.001273, 0.0012},
		"guard, a whole digit":  {Guard, Lower, 0.00492, 0.005019, 0.0051},
		"guard, below a 1000th": {Guard, Lower, 0.00012342, 0.0001259, 0.0001259},
	} {
		rule := DefaultRule(DefaultWindowDays)
		rule.Better = c.better
		in := sample{history: []float64{c.mean, c.mean, c.mean}, to: 3, mean: c.mean}
		got := policies[c.policy](rule, in)
		rule.KeepDigits = false
		if once := policies[c.policy](rule, in); got != c.want || once != c.once {
			t.Errorf("%s: %v and %v, want %v and %v", name, got, once, c.want, c.once)
		}
	}
}
