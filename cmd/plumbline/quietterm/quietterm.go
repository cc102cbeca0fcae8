// Package quietterm keeps bubbletea from querying the terminal in its init, which
// stalls every command for five seconds on a terminal that does not answer.
//
// It works because Go initialises this package, which imports only os, before
// bubbletea's own dependencies are done. TestSilentTerminal holds that.
package quietterm

import "os"

var original, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore gives TERM its value back. Call it first thing in main.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", original)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
