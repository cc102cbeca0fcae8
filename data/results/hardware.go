package results

import (
	"cmp"
	"strings"
)

// UnknownHardware is the hardware of a run that could not name its own. It is never the default.
const UnknownHardware = "unknown"

// onHardware returns the subject on the hardware that it names, or else on the one that a build file does.
func (f *File) onHardware(subject *Subject) *Subject {
	hardware := subject.Hardware
	namesNone := hardware == "" || isPlaceholder(hardware) || subject.IsProcessor
	if stated := f.entry.folder.stated.hardware; stated != "" && namesNone {
		hardware = stated
	}
	if isPlaceholder(strings.Trim(hardware, "_")) {
		hardware = UnknownHardware
	}
	if hardware == subject.Hardware {
		return subject
	}
	return f.reader.moved.with(subjectChange{from: subject, hardware: hardware})
}

// movedSubjects holds changed copies of subjects, so that their runs still share one.
type movedSubjects map[subjectChange]*Subject

type subjectChange struct {
	from     *Subject
	hardware string // "" to keep it
	suffix   string // for its config
}

func (m movedSubjects) with(change subjectChange) *Subject {
	if m[change] == nil {
		subject := *change.from
		subject.Hardware = cmp.Or(change.hardware, subject.Hardware)
		if change.suffix != "" {
			subject.Config += change.suffix
			subject.Aliases = nil
		}
		m[change] = &subject
	}
	return m[change]
}

// markBlankHardware makes a blank hardware unknown where other runs of the model fill theirs in.
func markBlankHardware(results []*Result) {
	var blank []*Result
	for _, result := range results {
		if result.Subject.HasHardwareField && result.Subject.Hardware == "" {
			blank = append(blank, result)
		}
	}
	if len(blank) == 0 {
		return
	}
	named := map[string]bool{}
	for _, result := range results {
		if result.Subject.Hardware != "" {
			named[result.Subject.Model] = true
		}
	}
	moved := movedSubjects{}
	for _, result := range blank {
		if named[result.Subject.Model] {
			result.Subject = moved.with(subjectChange{from: result.Subject, hardware: UnknownHardware})
		}
	}
}
