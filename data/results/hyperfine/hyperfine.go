// Package hyperfine reads what hyperfine's --export-json writes. The command, or its name, is the config.
package hyperfine

import (
	"cmp"
	"errors"
	"regexp"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model/private"
	"plumbline/model/words"
)

// Format is hyperfine's JSON.
var Format = results.Format{
	Name:        "hyperfine",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"exit_codes", "time_wall_clock", "hyperfine_version"},
	Opening:     regexp.MustCompile(`^\s*\{\s*"results"\s*:\s*\[\s*\{\s*"command"`),
}

func recognises(f *results.File) bool {
	first := f.JSON.At("results", "0")
	hasTimes := first.Has("mean") || first.Has("times") || first.Has("measurements") ||
		first.At("summary", "time_wall_clock").Exists()
	return first.Has("command") && hasTimes
}

func read(f *results.File) error {
	at, err := f.StatedTime(f.JSON.At("metadata", "start_time").Text())
	if err := cmp.Or(f.CheckVersion(2, f.JSON.Get("schema_version")), err); err != nil {
		return err
	}
	batch := f.NewBatch()
	for _, result := range f.JSON.Get("results").Elements() {
		// Schema 1 writes a command's name in its place.
		command := cmp.Or(result.Get("name").Text(), result.Get("command").Text())
		times, hasMean := timesOf(result)
		if command == "" || !hasMean {
			batch.Skip(private.Command(command), errors.New("it lacks a command or a mean time"))
			continue
		}
		// A parameter may be used only by --prepare or --setup, so the command alone does not tell runs apart.
		config := results.WithParameters(command, result.Get("parameters"))
		config = words.Join(" parameter=", config, result.Get("parameter").Text()) // as early versions write it
		subject := results.Subject{Config: batch.Distinct("", private.Command(config))}
		if whole := batch.Distinct("as written", config); whole != subject.Config {
			subject.Aliases = []string{whole}
		}
		batch.Add(subject, results.Record{Time: at, Failure: failureOf(result)}, times...)
	}
	return batch.Close()
}

// timesOf reads a result's own statistics, or in schema 2 those of its wall clock, which name their unit.
func timesOf(result jsontree.Value) (times []results.Reading, ok bool) {
	summary := cmp.Or(result.At("summary", "time_wall_clock"), result)
	times = results.Statistics(summary, "s")
	for i, time := range times {
		times[i].Value, ok = results.TimeIn(time.Value, cmp.Or(summary.Get("unit").Text(), "s"), "s")
	}
	return times, ok && summary.Has("mean")
}

func failureOf(result jsontree.Value) string {
	codes := result.Get("exit_codes").Elements()
	for _, measurement := range result.Get("measurements").Elements() {
		codes = append(codes, measurement.Get("exit_code"))
	}
	for _, code := range codes {
		if code.Kind() == jsontree.Null {
			return "the command was ended by a signal"
		}
		if code.Exists() && code.Float() != 0 {
			return "the command exited with code " + code.Text()
		}
	}
	return ""
}
