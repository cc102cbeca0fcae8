package setup

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"plumbline/cmd/internal/setup/propose"
	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/data/pattern"
)

// proposal is a [[layout]] that has been seen to read its files.
type proposal struct {
	propose.Suggestion
	documents       []*baseline.Document
	numbers, joined int // joined is how many of the numbers have results
	// confirmed means that results bear it out. Only then is it switched on, since it permits writing.
	confirmed bool
}

// readThrough loads the files of some layouts, from the very text that would be written.
func (d *draft) readThrough(layouts ...config.Layout) ([]*baseline.Document, error) {
	var text tomlText
	for _, layout := range layouts {
		text.writeLayout(layout, "")
	}
	settings, err := config.Parse(d.path, text.Bytes())
	if err != nil {
		return nil, err
	}
	return match.Request{Config: settings}.Documents()
}

// bestOf returns the suggestion that reads and that the results bear out best; nil if none reads.
func (d *draft) bestOf(suggestions []propose.Suggestion, likeBaselines bool) *proposal {
	var best *proposal
	for _, suggestion := range suggestions {
		documents, err := d.readThrough(suggestion.Layout)
		if err != nil {
			continue
		}
		p := &proposal{Suggestion: suggestion, documents: documents}
		p.numbers, p.joined = d.known.Count(documents...)
		guessesMetric := suggestion.Set[pattern.Metric] != "" // and so its unit, which no result can confirm
		p.confirmed = p.joined > 0 && !guessesMetric && (likeBaselines || !suggestion.Vague)
		if best == nil || p.joined > best.joined {
			best = p
		}
	}
	return best
}

// gatherProposals takes the findings' proposals, with one table for files that differ only in a name in their path.
func (d *draft) gatherProposals() {
	d.separateRivals()
	var order []string
	alike := map[string][]*proposal{}
	for _, f := range d.findings {
		if f.proposal == nil {
			continue
		}
		general := generalised(f.proposal.Layout)
		key := fmt.Sprint(general.Files, general.Numbers, general.Set, f.proposal.confirmed)
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], f.proposal)
	}
	for _, key := range order {
		d.proposals = append(d.proposals, d.merged(alike[key])...)
	}
	d.dropClashes()
}

// separateRivals gives back the model in their path to files that would be alike under the results' model.
// They are then for different models, and the results' is only one of them.
func (d *draft) separateRivals() {
	claimOf := func(p *proposal) string { return fmt.Sprint(path.Base(p.Files[0]), p.Numbers, p.Set) }
	claims := map[string]int{}
	for _, f := range d.findings {
		if f.proposal != nil {
			claims[claimOf(f.proposal)]++
		}
	}
	for i, f := range d.findings {
		if p := f.proposal; p != nil && p.PathModel != "" && claims[claimOf(p)] > 1 {
			p.Set[pattern.Model] = p.PathModel
			d.findings[i].proposal = d.bestOf([]propose.Suggestion{p.Suggestion}, false)
		}
	}
}

// generalised captures in the path what a layout sets from it.
func generalised(layout config.Layout) config.Layout {
	extension := path.Ext(layout.Files[0])
	names := strings.Split(strings.TrimSuffix(layout.Files[0], extension), "/")
	layout.Set = maps.Clone(layout.Set)
	for _, capture := range slices.Sorted(maps.Keys(layout.Set)) {
		if at := slices.Index(names, layout.Set[capture]); at >= 0 {
			names[at] = "{" + capture + "}"
			delete(layout.Set, capture)
		}
	}
	layout.Files = []string{strings.Join(names, "/") + extension}
	return layout
}

// merged returns one proposal for all, if its pattern takes in no other file.
func (d *draft) merged(alike []*proposal) []*proposal {
	if len(alike) == 1 {
		return alike
	}
	one := &proposal{confirmed: alike[0].confirmed}
	one.Layout = generalised(alike[0].Layout)
	for _, p := range alike {
		one.Ignore = slices.Compact(slices.Sorted(slices.Values(slices.Concat(one.Ignore, p.Ignore))))
	}
	documents, err := d.readThrough(one.Layout)
	if err != nil || len(documents) != len(alike) {
		return alike
	}
	one.documents = documents
	one.numbers, one.joined = d.known.Count(documents...)
	return []*proposal{one}
}

// dropClashes leaves every proposal switched off if together they would give two numbers one name.
func (d *draft) dropClashes() {
	var layouts []config.Layout
	for _, p := range d.proposals {
		if p.confirmed {
			layouts = append(layouts, p.Layout)
		}
	}
	if len(layouts) < 2 {
		return
	}
	if _, err := d.readThrough(layouts...); err != nil {
		d.warn("", "no [[layout]] is switched on, since they do not read together: "+err.Error())
		for _, p := range d.proposals {
			p.confirmed = false
		}
	}
}

// sample spells the first few rows that the proposal gives.
func (p *proposal) sample() []string {
	const shown = 3
	var lines []string
	for _, c := range baseline.CasesOf(p.documents) {
		for _, number := range c.Numbers {
			if len(lines) == shown {
				return append(lines, fmt.Sprintf("and %d more", p.numbers-shown))
			}
			name := []string{c.ModelID, c.Key, number.Bucket, number.Metric}
			name = slices.DeleteFunc(name, func(part string) bool { return part == "" })
			value := "null"
			if number.Value.Known {
				value = number.Value.String()
			}
			lines = append(lines, strings.Join(name, " · ")+" = "+value)
		}
	}
	return lines
}
