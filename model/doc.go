// Package model is the domain: runs become series, series become rows, and
// owners decide on rows. It does no I/O and reads no clock.
package model
