package results

import (
	"errors"
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// BadLines collects a file's unusable lines into one warning. The zero BadLines is empty.
type BadLines struct {
	count int
	first []string
}

// Add notes a line's error, unless that is nil.
func (b *BadLines) Add(line int, err error) {
	const shown = 3
	if err == nil {
		return
	}
	b.count++
	if b.count <= shown {
		b.first = append(b.first, fmt.Sprintf("line %d: %v", line, err))
	}
}

// Count is the number of bad lines so far.
func (b *BadLines) Count() int { return b.count }

// SkipLines reports the bad lines, if there are any.
func (f *File) SkipLines(bad *BadLines) {
	if bad.count == 0 {
		return
	}
	causes := strings.Join(bad.first, "; ")
	if bad.count > len(bad.first) {
		causes += "; …"
	}
	message := fmt.Sprintf("skipped %s (%s); mend or remove them", words.Count(bad.count, "line"), causes)
	f.reader.warnings = append(f.reader.warnings, model.Warning{File: f.Name, Message: message, Skipped: true})
}

// WithRemedy adds to an ambiguous date or number the setting that settles it. Other errors stay as they are.
func WithRemedy(err error) error {
	switch {
	case errors.Is(err, quantity.ErrAmbiguousDate):
		return fmt.Errorf(`%w; give --date-order dmy or mdy, or set date_order under [read] in plumbline.toml`, err)
	case errors.Is(err, quantity.ErrAmbiguousNumber):
		return fmt.Errorf(`%w; give --decimal "." or ",", or set decimal under [read] in plumbline.toml`, err)
	}
	return err
}
