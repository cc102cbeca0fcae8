//go:build !unix

package terminal

import "context"

// Watch has nothing to do here: a change of size comes with the keys, and nothing stops a program.
func Watch(context.Context, func()) {}

// Reclaim makes the next Draw send every line.
func (t *Terminal) Reclaim() { t.Forget() }

// Suspend is not possible here.
func (t *Terminal) Suspend(context.Context) error { return ErrNoJobControl }
