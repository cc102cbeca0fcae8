package incident

import (
	"slices"
	"strings"

	"plumbline/model"
)

// findState says where a regression stands, and leaves it the members that account for that.
func (j *judge) findState(i *Incident) {
	for n, member := range i.Members {
		i.Members[n].TrackedAs = j.Known.covering(member.Diagnosis, member.Move)
	}
	confirmed := model.Where(i.Members, func(m Member) bool { return m.Move.Lasts() && !m.Move.Lone })
	suspects := model.Where(i.Members, func(m Member) bool { return m.Move.Lasts() && m.Move.Lone })
	standing := j.unaccepted(confirmed)
	switch {
	case len(standing) > 0:
		i.IsNews = j.isConfirmedThisMorning(i.Members)
		i.Mended = j.mendedThisMorning(i.Members)
		i.State, i.Members = Open, standing
		if i.IsNews {
			i.State = New
		}
	case len(confirmed) > 0:
		i.State, i.Members = Accepted, confirmed
	case len(suspects) > 0:
		i.State, i.Members = Suspect, suspects
	default:
		i.State = Recovered
		i.IsNews = slices.ContainsFunc(i.Members, j.endedThisMorning)
	}
	for _, member := range i.Members {
		if known := member.TrackedAs; known != nil && !slices.ContainsFunc(i.Known, known.saysTheSameAs) {
			i.Known = append(i.Known, known)
		}
	}
	if i.State.IsLive() && len(i.Known) > 0 && !slices.ContainsFunc(shares(i.Members), isUntracked) {
		i.State = Tracked
	}
}

func (j *judge) endedThisMorning(m Member) bool { return j.morning.has(m.Move.ended, m.Row.Series()) }

func (j *judge) mendedThisMorning(members []Member) []Share {
	var mended []Share
	for _, own := range shares(members) {
		lasts := slices.ContainsFunc(own, func(m Member) bool { return m.Move.Lasts() })
		if lasts || !slices.ContainsFunc(own, j.endedThisMorning) {
			continue
		}
		share := Share{Model: own[0].Row.Model, Owners: j.Owners[own[0].Row.Model]}
		if tracked := model.Where(own, func(m Member) bool { return m.TrackedAs != nil }); len(tracked) > 0 {
			share.Link = tracked[0].TrackedAs.Link
			if owners := strings.Fields(tracked[0].TrackedAs.Owner); len(owners) > 0 {
				share.Owners = owners
			}
		}
		mended = append(mended, share)
	}
	return mended
}

// isConfirmedThisMorning takes members in the order of their confirmation.
// Those that had recovered before this morning do not count.
func (j *judge) isConfirmedThisMorning(members []Member) bool {
	first := members[slices.IndexFunc(members, func(m Member) bool { return !m.Move.Over || j.endedThisMorning(m) })]
	return j.morning.has(first.Move.confirmed, first.Row.Series())
}

// shares splits members by model.
func shares(members []Member) [][]Member {
	return model.GroupBy(members, func(m Member) string { return m.Row.Model })
}

// What is said of some series of a model also holds for its others, unless they are this many times as far off.
const leeway = 1.5

func heaviest(members []Member) (weight float64) {
	for _, member := range members {
		weight = max(weight, member.Move.weight())
	}
	return weight
}

// unaccepted leaves out the members whose move is accepted. A series without a baseline goes with its model's others.
func (j *judge) unaccepted(members []Member) []Member {
	var standing []Member
	for _, share := range shares(members) {
		rest := model.Where(share, func(m Member) bool { return !j.accepts(m) })
		hasBaseline := func(m Member) bool { return m.Row.Baseline.Known }
		if slices.ContainsFunc(rest, hasBaseline) || heaviest(rest) > leeway*heaviest(model.Where(share, j.accepts)) {
			standing = append(standing, rest...)
		}
	}
	return standing
}

func (j *judge) accepts(m Member) bool {
	var upTo *model.Position
	if j.Accepts != nil {
		upTo = j.Accepts(m.Row)
	}
	isAcceptedNow := upTo != nil && m.Move.Build.Position().Compare(*upTo) <= 0
	return isAcceptedNow || isAccepted(m.Row, m.Move) || j.Known.isRelaxed(m.Diagnosis, m.Move)
}

// isUntracked judges one model's share. A few series may join an incident after it was tracked, so it need not have
// them all: only half, and the furthest off. A row that was tracked by itself speaks for no other.
func isUntracked(share []Member) bool {
	untracked := model.Where(share, func(m Member) bool { return m.TrackedAs == nil })
	together := model.Where(share, Member.isTrackedAsIncident)
	withBaseline := model.Where(untracked, func(m Member) bool { return m.Row.Baseline.Known })
	return len(withBaseline) > len(together) || heaviest(untracked) > leeway*heaviest(together)
}
