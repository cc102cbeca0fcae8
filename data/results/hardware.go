package results

import "strings"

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
	return f.reader.moved.to(subject, hardware)
}

// movedSubjects holds copies of subjects on other hardware, so that their runs still share one.
type movedSubjects map[movedSubject]*Subject

type movedSubject struct {
	from     *Subject
	hardware string
}

func (m movedSubjects) to(subject *Subject, hardware string) *Subject {
	if subject.Hardware == hardware {
		return subject
	}
	key := movedSubject{subject, hardware}
	if m[key] == nil {
		m[key] = new(*subject)
		m[key].Hardware = hardware
	}
	return m[key]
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
			result.Subject = moved.to(result.Subject, UnknownHardware)
		}
	}
}
