package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
)

// identity is what two gates must share to be the same one.
type identity func(Gate) model.Address

func sameAddress(gate Gate) model.Address { return gate.Address }

// sameSettings finds a case whose key has changed only because another of its name was added beside it.
func sameSettings(gate Gate) model.Address {
	gate.Case = fmt.Sprint(gate.Name, gate.Settings)
	return gate.Address
}

func anyWorkload(gate Gate) model.Address {
	gate.Case = gate.Name
	return gate.Address
}

func anyLoad(gate Gate) model.Address {
	gate.Load = ""
	return gate.Address
}

// anyTestName finds a test that was renamed, and is otherwise run as before.
func anyTestName(gate Gate) model.Address {
	if gate.Settings != nil {
		gate.Test = fmt.Sprint(gate.Model, gate.Settings)
	}
	return gate.Address
}

// places are what two gates' files may share: all of the path, the name, the folder, or nothing.
var places = []func(file string) string{
	func(file string) string { return file },
	func(file string) string { return file[strings.LastIndexByte(file, '/')+1:] },
	func(file string) string { return file[:strings.LastIndexByte(file, '/')+1] },
	anywhere,
}

func anywhere(string) string { return "" }

// partners links gates both ways.
type partners map[*Gate]*Gate

// pair links each gate to the same one on the other side. It tries ever looser identities, and takes only a match that
// is unique. Files outside the baselines come last.
func pair(old, new []Gate) partners {
	p := partners{}
	for _, withMoved := range []bool{false, true} {
		for _, same := range []identity{sameAddress, sameSettings, anyWorkload, anyLoad, anyTestName} {
			for _, place := range places {
				news := p.unpaired(new, same, place, withMoved)
				for key, olds := range p.unpaired(old, same, place, withMoved) {
					if len(olds) == 1 && len(news[key]) == 1 {
						p.link(olds[0], news[key][0])
					}
				}
			}
		}
		news := p.unpaired(new, sameAddress, anywhere, withMoved)
		for key, olds := range p.unpaired(old, sameAddress, anywhere, withMoved) {
			p.linkByValue(olds, news[key])
		}
	}
	return p
}

func (p partners) link(was, now *Gate) {
	if !was.Moved || !now.Moved {
		p[was] = now
		p[now] = was
	}
}

func (p partners) unpaired(
	gates []Gate, same identity, place func(string) string, withMoved bool,
) map[model.Address][]*Gate {
	groups := map[model.Address][]*Gate{}
	for i := range gates {
		if gate := &gates[i]; p[gate] == nil && (withMoved || !gate.Moved) {
			key := same(*gate)
			key.File = place(key.File)
			groups[key] = append(groups[key], gate)
		}
	}
	return groups
}

// linkByValue pairs twins: gates that only their files told apart, when those files have other names now.
// Unless the values are all as they were, nothing says which is which. The strictest old one then meets the loosest new
// one, and so on, so that no loosening is lost: 10 and 100 that became 9 and 100 may be 10 → 100.
func (p partners) linkByValue(olds, news []*Gate) {
	olds, news = p.strictestFirst(olds), p.strictestFirst(news)
	if !slices.EqualFunc(olds, news, func(was, now *Gate) bool { return was.Baseline == now.Baseline }) {
		slices.Reverse(news)
	}
	for i := range min(len(olds), len(news)) {
		p.link(olds[i], news[i])
	}
}

// strictestFirst sorts those of the gates that are unpaired.
func (p partners) strictestFirst(gates []*Gate) []*Gate {
	gates = slices.DeleteFunc(gates, func(gate *Gate) bool { return p[gate] != nil })
	slices.SortStableFunc(gates, func(a, b *Gate) int {
		if a.Better == model.Higher {
			return cmp.Compare(b.Baseline.Value, a.Baseline.Value)
		}
		return cmp.Compare(a.Baseline.Value, b.Baseline.Value)
	})
	return gates
}
