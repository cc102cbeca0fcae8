package results

import (
	"cmp"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
)

// sharing stores once what many runs have in common, in one file or in several.
type sharing struct {
	names      map[string]*name
	subjects   map[subjectKey]*Subject
	moved      movedSubjects
	others     map[reflect.Type]any // for each type T, a map[string]*T
	shapes     map[string]*shape
	lastName   *name
	lastShape  *shape
	lastOrigin *origin
}

func newSharing() sharing {
	return sharing{
		names:     map[string]*name{},
		subjects:  map[subjectKey]*Subject{},
		moved:     movedSubjects{},
		others:    map[reflect.Type]any{},
		shapes:    map[string]*shape{},
		lastName:  &name{},
		lastShape: &shape{},
	}
}

// Key lists the texts that a shared value is made from.
type Key [][]byte

// usualKeySize is enough for most keys, which then need no allocation.
const usualKeySize = 1024

// Shared returns the *T that an earlier call made for the same key, in this file or another, or else calls create.
// A format with many runs uses it for their subjects and settings, which are then stored and matched once.
// Formats that share one type start their keys with their own names. A nil from create is not kept.
func Shared[T any](f *File, key Key, create func() *T) *T {
	joined := make([]byte, 0, usualKeySize)
	for _, part := range key {
		joined = append(joined, part...)
		joined = append(joined, 0)
	}
	values, known := f.reader.others[reflect.TypeFor[T]()].(map[string]*T)
	if !known {
		values = map[string]*T{}
		f.reader.others[reflect.TypeFor[T]()] = values
	}
	value := values[string(joined)]
	if value == nil {
		value = create()
		values[string(joined)] = value
	}
	return value
}

type subjectKey struct {
	format                                   *Format
	model, config, engine, profile, hardware string
	cold, hasHardwareField                   bool
}

// Share is Shared for a subject that its format, its names and its hardware determine.
// It gives a blank model or config the DefaultName.
func (f *File) Share(s Subject) *Subject {
	s.Model, s.Config = cmp.Or(s.Model, DefaultName), cmp.Or(s.Config, DefaultName)
	key := subjectKey{f.format, s.Model, s.Config, s.Engine, s.Profile, s.Hardware, s.Cold, s.HasHardwareField}
	subject := f.reader.subjects[key]
	if subject == nil {
		subject = new(s)
		f.reader.subjects[key] = subject
	}
	return subject
}

// name is a metric's name, and the one that last followed it, as it most likely will again.
type name struct {
	text string
	next *name
}

// Intern returns a name as a string, allocating it only on first sight.
func (f *File) Intern(text []byte) string {
	last := f.reader.lastName
	if last.next == nil || last.next.text != string(text) {
		last.next = f.reader.names[string(text)]
	}
	if last.next == nil {
		last.next = &name{text: string(text)}
		f.reader.names[last.next.text] = last.next
	}
	f.reader.lastName = last.next
	return last.next.text
}

// shareOrigin stores an origin once for the files of a build, which are read one after another.
func (s *sharing) shareOrigin(o origin) *origin {
	if s.lastOrigin == nil || *s.lastOrigin != o {
		s.lastOrigin = new(o)
	}
	return s.lastOrigin
}

// shape is what some readings are of. Runs with the same metrics share one.
type shape struct {
	readings      []Reading // without their values
	metrics       []string
	statesMeaning bool // some reading has a unit or a direction
}

func isAlike(a, b Reading) bool {
	return a.Metric == b.Metric && a.Unit == b.Unit && a.Better == b.Better
}

func (s *sharing) shapeOf(readings []Reading) (*shape, error) {
	if slices.EqualFunc(readings, s.lastShape.readings, isAlike) {
		return s.lastShape, nil
	}
	key := make([]byte, 0, usualKeySize)
	for i := range readings {
		for _, part := range [...]string{readings[i].Metric, readings[i].Unit, string(readings[i].Better)} {
			key = binary.AppendUvarint(key, uint64(len(part)))
			key = append(key, part...)
		}
	}
	own := s.shapes[string(key)]
	if own == nil {
		own = &shape{}
		for _, reading := range readings {
			reading.Value = 0
			own.readings = append(own.readings, reading)
			own.metrics = append(own.metrics, reading.Metric)
			own.statesMeaning = own.statesMeaning || reading.Unit != "" || reading.Better != ""
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(own.metrics))); len(distinct) != len(readings) {
			return nil, errors.New("it gives a metric twice; remove one")
		}
		s.shapes[string(key)] = own
	}
	s.lastShape = own
	return own, nil
}
