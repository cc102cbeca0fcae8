//go:build !unix

package terminal

// CanSuspend is false, since this system has no job control.
func CanSuspend() bool { return false }

// Suspend does nothing here.
func Suspend() {}
