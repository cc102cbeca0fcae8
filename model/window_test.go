package model

import "testing"

func TestAWindowShowsItsYear(t *testing.T) {
	const june1 = 20605
	for want, window := range map[string]Window{
		"Jun 1–8 2026":           {From: june1, To: june1 + 7},
		"May 31–Jun 1 2026":      {From: june1 - 1, To: june1},
		"Dec 28 2026–Jan 4 2027": {From: june1 + 210, To: june1 + 217},
	} {
		if got := window.Dates(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
