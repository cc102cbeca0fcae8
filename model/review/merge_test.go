package review

import (
	"fmt"
	"testing"

	"plumbline/model"
)

func mergeTaking(side Side, base, mine, theirs Answers) (merged Answers, conflicts int) {
	choose := func(Conflict) Side {
		conflicts++
		return side
	}
	merged = MergeAnswers(base, mine, theirs, func(model.RowID) string { return "" }, choose)
	return merged, conflicts
}

func TestTwoDecisionsConflictOnlyWhereSomethingWouldBeLost(t *testing.T) {
	var none Decision
	accepted := Decision{Verb: Accept, Note: Note{By: "ana"}}
	alsoAccepted := Decision{Verb: Accept, Note: Note{By: "bo"}}
	explained := Decision{Verb: Accept, Note: Note{By: "cy", Reason: "a new kernel"}}
	explainedOtherwise := Decision{Verb: Accept, Note: Note{By: "di", Reason: "a new machine"}}
	rejected := Decision{Verb: Reject, Note: Note{By: "ed"}}
	for _, c := range []struct {
		base, one, other, want Decision
		conflicts              int
	}{
		{none, accepted, none, accepted, 0},
		{accepted, none, accepted, none, 0},
		{accepted, rejected, accepted, rejected, 0},
		{none, alsoAccepted, explained, explained, 0},
		{none, explained, explainedOtherwise, explained, 1},
		{none, accepted, rejected, accepted, 1},
		{accepted, none, rejected, none, 1},
	} {
		answers := func(decision Decision) Answers {
			if !decision.Made() {
				return Answers{}
			}
			return Answers{Decisions: map[model.RowID]Decision{"row": decision}}
		}
		for side, pair := range map[Side][2]Decision{Mine: {c.one, c.other}, Theirs: {c.other, c.one}} {
			merged, conflicts := mergeTaking(side, answers(c.base), answers(pair[0]), answers(pair[1]))
			if !merged.Equal(answers(c.want)) || conflicts != c.conflicts {
				t.Errorf("%+v, taking %s: got %+v, with %d conflicts", c, side, merged.Decisions, conflicts)
			}
		}
	}
}

func TestSignoffsAndBuildsLeftOutAreMerged(t *testing.T) {
	var none Signoff
	old := Signoff{Digest: "a", Note: Note{At: "1"}}
	early, late := Signoff{Digest: "b", Note: Note{At: "2"}}, Signoff{Digest: "c", Note: Note{At: "3"}}
	skip := Signoff{Skip: true, Digest: "a", Note: Note{At: "2"}}
	for _, c := range []struct {
		one, other, want Signoff
		conflicts        int
	}{{none, old, none, 0}, {none, late, late, 0}, {early, late, late, 0}, {skip, late, skip, 1}} {
		for side, pair := range map[Side][2]Signoff{Mine: {c.one, c.other}, Theirs: {c.other, c.one}} {
			mine, theirs := Answers{Signoff: pair[0]}, Answers{Signoff: pair[1]}
			merged, conflicts := mergeTaking(side, Answers{Signoff: old}, mine, theirs)
			if merged.Signoff != c.want || conflicts != c.conflicts {
				t.Errorf("%+v, taking %s: got %+v, with %d conflicts", c, side, merged.Signoff, conflicts)
			}
		}
	}

	leaving := func(builds ...string) (answers Answers) {
		for _, build := range builds {
			answers.Exclusions = append(answers.Exclusions, Exclusion{Builds: []string{build}})
		}
		return answers
	}
	merged, _ := mergeTaking(Mine, leaving("1", "2", "3"), leaving("2", "3", "4"), leaving("1", "3", "5"))
	if got, want := fmt.Sprint(merged.Exclusions), fmt.Sprint(leaving("3", "5", "4").Exclusions); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
