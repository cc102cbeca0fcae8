// Package model turns runs into series, and judges each baseline by its series and a rule.
// Like every package below it, it does no I/O and reads no clock.
package model
