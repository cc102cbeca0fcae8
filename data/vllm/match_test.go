package vllm

import (
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/words"
)

func matcherOf(t *testing.T, entries ...string) baseline.Matcher {
	isHardware := func(label string) bool { return label == "lab" }
	return Layout{}.NewMatcher(casesOf(t, entries...), isHardware, model.Renames{}.Others)
}

func spellMatch(match baseline.Match) string {
	if match.Case == nil {
		return match.Unmatched
	}
	return words.Join(" | ", match.Case.Key, match.Case.Loads[match.Load].Key, match.Hardware, match.Failure)
}

func TestOmniRunsAreMatchedByNameLoadAndAudio(t *testing.T) {
	m := matcherOf(t,
		`"dataset_name": "d", "num_prompts": 4, "max_concurrency": [1, 2], "baseline": {"audio_rtf": 1}`,
		`"dataset_name": "d", "num_prompts": 4, "max_concurrency": 1, "extra_body": {"modalities": ["text"]}`,
		`"dataset_name": "d", "num_prompts": 4, "max_concurrency": 1, "name": "long"`,
	)
	for _, c := range []struct {
		stem  string
		audio Audio
		want  string
	}{
		{"t_d_2_4", AudioProduced, "d | c=2"},
		{"t_lab_d_2_4", AudioProduced, "d | c=2 | lab"},
		{"t_H200_long_d_1_4", AudioProduced, "long d | c=1 | H200"},
		{"t_d_1_4", AudioNone, "d text | c=1"},
		{"t_d_2_4", AudioNone, "d | c=2 | it produced no audio"},
		{"t_d_2_8", AudioProduced, "d | c=2 | its workload differs: num_prompts is 8, not 4"},
		{"t_d_1_4", AudioUnknown, "it fits 3 cases"},
		{"t_d_2.0_4", AudioProduced, "t has no load 2.0"},
		{"t_tp4_d_2_4", AudioProduced, "no baseline file has its test and dataset"},
	} {
		run := &RunIdentity{Audio: c.audio}
		run.OmniName = parseOmniName("result_" + c.stem)
		if got, _, _ := strings.Cut(spellMatch(m.Match(run)), " ("); got != c.want {
			t.Errorf("%s: got %s, want %s", c.stem, got, c.want)
		}
	}
}

func TestDiffusionRunsAreMatchedByTheirEntry(t *testing.T) {
	m := matcherOf(t,
		`"name": "a", "width": 512, "max-concurrency": [1, 2]`,
		`"name": "b", "seed": 1`,
		`"name": "b", "seed": 2`,
	)
	for _, c := range []struct{ ran, stem, want string }{
		{`"name": "a", "width": 512, "max-concurrency": 2`, "x_tp4", "a 512 | c=2"},
		{`"name": "a", "width": 512, "max-concurrency": 2`, "x_910B4", "a 512 | c=2 | 910B4"},
		{`"name": "a", "max-concurrency": 1`, "x", "a 512 | c=1 | its workload differs: width is unset, not 512"},
		{`"name": "a", "width": 512, "max-concurrency": 3`, "x", "t has no case a c=3"},
		{`"name": "b", "seed": 2`, "x", "b seed=2"},
		{`"name": "b", "fps": 9`, "x", "its workload is that of no case (its workload differs: fps is 9, not unset)"},
	} {
		run := &RunIdentity{Entry: entryOf(casesOf(t, c.ran)[0]), FileStem: c.stem}
		if got := spellMatch(m.Match(run)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.ran, got, c.want)
		}
	}
}
