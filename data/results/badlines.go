package results

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// Limits on one table, or one file of Go benchmarks.
const (
	MaxRows  = 1_000_000 // lines, and values read
	maxCells = 10 * MaxRows
)

var errTooManyRows = fmt.Errorf("it is past the limit of %d lines or values, or %d cells; split it, for example by year", MaxRows, maxCells)

func checkLines(text []byte) error {
	if bytes.Count(text, []byte("\n")) > MaxRows+headerSearchLines {
		return errTooManyRows
	}
	return nil
}

// badLines collects a file's unusable lines into one warning.
type badLines struct {
	count int
	first []string
}

func lineError(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

func (b *badLines) add(line int, err error) {
	const shown = 3
	if err == nil {
		return
	}
	if b.count++; b.count <= shown {
		b.first = append(b.first, lineError(line, err).Error())
	}
}

func (b *badLines) report(s *source) {
	if b.count > 0 {
		more := words.If(b.count > len(b.first), "; …")
		message := fmt.Sprintf("skipped %s (%s%s); mend or remove them", words.Count(b.count, "line"), strings.Join(b.first, "; "), more)
		s.warnings = append(s.warnings, model.Warning{File: s.name, Message: message, Skipped: true})
	}
}

// withRemedy adds the setting that settles an ambiguity.
func withRemedy(err error) error {
	switch {
	case errors.Is(err, quantity.ErrAmbiguousDate):
		return fmt.Errorf(`%w; give --date-order dmy or mdy, or set date_order under [read] in plumbline.toml`, err)
	case errors.Is(err, quantity.ErrAmbiguousNumber):
		return fmt.Errorf(`%w; give --decimal "." or ",", or set decimal under [read] in plumbline.toml`, err)
	}
	return err
}

func isAmbiguous(err error) bool {
	return errors.Is(err, quantity.ErrAmbiguousDate) || errors.Is(err, quantity.ErrAmbiguousNumber)
}
