package audit

import (
	"fmt"
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/words"
)

func gate(name string, baseline float64, better model.Direction) Gate {
	g := Gate{Name: name, Better: better}
	g.Case = name
	g.Pointer = "/" + name
	g.Baseline = model.Some(baseline)
	return g
}

func TestWhatWeakensComesFirstAndLargestFirst(t *testing.T) {
	old := []Gate{
		gate("same", 1, model.Lower),
		gate("faster", 10, model.Lower),
		gate("slower", 10, model.Lower),
		gate("fewer", 10, model.Higher),
		gate("score", 10, ""),
		gate("gone", 10, model.Lower),
	}
	updated := []Gate{
		gate("fresh", 10, model.Lower),
		gate("score", 11, ""),
		gate("slower", 11, model.Lower),
		gate("fewer", 5, model.Higher),
		gate("faster", 9, model.Lower),
		gate("same", 1, model.Lower),
	}
	result := Compare(old, updated)
	var got []string
	for _, change := range result.Changes {
		got = append(got, change.Name+" "+string(change.Kind))
	}
	want := []string{"fewer relax", "slower relax", "gone removed", "score changed", "fresh added", "faster tighten"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := result.Matching([]Kind{Relax}); got != 3 {
		t.Errorf("%d may relax, want the two that do and the one without a direction", got)
	}
}

func TestAGateIsFollowedAcrossAChangeOfWorkload(t *testing.T) {
	was, now := gate("a", 10, model.Lower), gate("a", 10, model.Lower)
	was.Settings = &model.Settings{Values: map[string]string{"width": "512"}}
	now.Settings = &model.Settings{Values: map[string]string{"width": "256"}}
	now.Case = "a, narrower"
	result := Compare([]Gate{was}, []Gate{now})
	if len(result.Changes) != 0 || len(result.Reworked) != 1 {
		t.Fatalf("got %+v", result)
	}
	if got := fmt.Sprint(result.Reworked[0].Settings); got != "[width: 512 → 256]" {
		t.Error(got)
	}
}

func TestASwitchedOffGateCountsAsRelaxedAndAsRemoved(t *testing.T) {
	was, now := gate("a", 10, model.Lower), gate("a", 9, model.Lower)
	now.Unasserted = true
	result := Compare([]Gate{was}, []Gate{now})
	for kind, want := range map[Kind]int{Relax: 1, Removed: 1, Added: 0} {
		if got := result.Matching([]Kind{kind}); got != want {
			t.Errorf("%s: %d, want %d", kind, got, want)
		}
	}
}

func TestTwinsThatOnlyTheirFilesToldApartHideNoLoosening(t *testing.T) {
	inFiles := func(prefix string, values ...float64) (gates []Gate) {
		for i, value := range values {
			gates = append(gates, gate("a", value, model.Lower))
			gates[i].File = fmt.Sprint(prefix, i)
		}
		return gates
	}
	for want, values := range map[string][]float64{
		"[]":                         {50, 40},
		"[relax 40 400]":             {50, 400},
		"[relax 40 50 tighten 50 9]": {50, 9},
		"[relax 40 45 removed 50]":   {45},
	} {
		var got []string
		for _, change := range Compare(inFiles("old", 40, 50), inFiles("new", values...)).Changes {
			got = append(got, words.Join(" ", string(change.Kind), change.Old.String(), change.New.String()))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestRenamedTwinsAreToldApartByTheirFolders(t *testing.T) {
	in := func(file string, value float64) Gate {
		g := gate("a", value, model.Lower)
		g.File = file
		return g
	}
	result := Compare([]Gate{in("a/x", 10), in("b/y", 100)}, []Gate{in("a/x2", 9), in("b/y2", 99)})
	if len(result.Of(Tighten)) != 2 {
		t.Errorf("got %+v", result.Changes)
	}
}

func TestAScopeCountsWhatItHidesAndKeepsWhatMayBeItsOwn(t *testing.T) {
	on := func(value float64, hardware ...string) (gates []Gate) {
		for _, label := range hardware {
			gates = append(gates, gate("on "+label, value, model.Lower))
			gates[len(gates)-1].Hardware = label
		}
		return gates
	}
	result, err := Compare(on(1, "H100", "L4", ""), on(2, "H100", "L4", "")).Within(model.Scope{Hardware: "l4"})
	if err != nil || len(result.Changes) != 2 || result.Hidden != 1 {
		t.Errorf("%d changes and %d hidden, %v", len(result.Changes), result.Hidden, err)
	}
	if _, err := Compare(on(1, "H100"), on(2, "H100")).Within(model.Scope{Hardware: "H10O"}); err == nil {
		t.Error("a hardware that no baseline has hides every change")
	}
}

func TestARenamedTestIsFollowedOnlyIfItRunsAsBefore(t *testing.T) {
	for width, want := range map[string]Kind{"512": Relax, "256": Removed} {
		was, now := gate("a", 10, model.Lower), gate("a", 20, model.Lower)
		was.Settings = &model.Settings{Values: map[string]string{"width": "512"}}
		now.Settings = &model.Settings{Values: map[string]string{"width": width}}
		now.Test = "renamed"
		if got := Compare([]Gate{was}, []Gate{now}).Changes[0].Kind; got != want {
			t.Errorf("at width %s: %s, want %s", width, got, want)
		}
	}
}
