package model

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"plumbline/model/words"
)

// Warning is something about the input that a reviewer should know.
type Warning struct {
	File    string `json:"file"`
	Message string `json:"message"`
	// Skipped means that the file, or part of it, could not be read.
	Skipped bool `json:"skipped,omitzero"`
	// Topic is the part of the message that is the same every morning, where the rest has counts or dates.
	Topic string `json:"topic,omitempty"`
	// OfThisRun marks a warning about the command that is running. It is always shown, and cannot be settled.
	OfThisRun bool `json:"-"`
}

// String spells the warning with its file first.
func (w Warning) String() string { return words.Join(": ", w.File, w.Message) }

// ID names the warning from one morning to the next. Only that of a skipped file depends on the file,
// so that settling one never hides another.
func (w Warning) ID() string {
	identity := cmp.Or(w.Topic, w.Message)
	if w.Skipped {
		identity = w.String()
	}
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(identity)))
}

const notUsed = " not used: "

// UnusedRuns warns that some runs, such as "3 runs of Jun 5", reach no row.
func UnusedRuns(file, which, why string) Warning {
	return Warning{File: file, Message: which + notUsed + why, Topic: why}
}

// WhyUnused gives the cause and the remedy of each warning that UnusedRuns made.
func WhyUnused(warnings []Warning) []string {
	var causes []string
	for _, w := range warnings {
		if strings.HasSuffix(w.Message, notUsed+w.Topic) {
			causes = append(causes, w.Topic)
		}
	}
	return causes
}

// DistinctWarnings returns the first warning of each id.
func DistinctWarnings(warnings []Warning) []Warning { return FirstOfEach(warnings, Warning.ID) }

// Unsettled leaves out the warnings whose ids are settled.
func Unsettled(warnings []Warning, settled map[string]bool) []Warning {
	return Without(warnings, func(w Warning) bool { return settled[w.ID()] })
}
