package results

import (
	"reflect"
	"strconv"
)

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
	values, known := f.reader.shared[reflect.TypeFor[T]()].(map[string]*T)
	if !known {
		values = map[string]*T{}
		f.reader.shared[reflect.TypeFor[T]()] = values
	}
	value := values[string(joined)]
	if value == nil {
		value = create()
		values[string(joined)] = value
	}
	return value
}

// Share is Shared for a subject that its format, its names and its hardware determine.
func (f *File) Share(subject Subject) *Subject {
	key := Key{
		[]byte(f.format.Name), []byte(subject.Model), []byte(subject.Config), []byte(subject.Engine),
		[]byte(subject.Profile), []byte(subject.Hardware), []byte(strconv.FormatBool(subject.Cold)),
		[]byte(strconv.FormatBool(subject.HasHardwareField)),
	}
	return Shared(f, key, func() *Subject { return new(subject) })
}

// Intern returns a name as a string, allocating it only on first sight.
func (f *File) Intern(name []byte) string {
	text, known := f.reader.names[string(name)]
	if !known {
		text = string(name)
		f.reader.names[text] = text
	}
	return text
}
