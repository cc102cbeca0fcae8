package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"plumbline/model"
	"plumbline/model/words"
)

// approvalReason tells a sign-off that came from an approval from one that somebody made here.
const approvalReason = "approved on GitHub"

// Approval is a reviewer's standing approval of the review's pull request.
type Approval struct {
	Login, Link string
	At          time.Time
	// Teams are those among the owners that the reviewer is known to belong to.
	Teams []string
	// Seen has each model's digest at the commit that was approved. It is nil if that commit cannot be read.
	Seen map[string]string
}

// IsApproval reports whether the sign-off is an owner's approval of the pull request.
func (s Signoff) IsApproval() bool { return !s.Skip && s.Reason == approvalReason && s.Link != "" }

// IsTeam reports whether an owner is a team, as @org/speech is.
func IsTeam(owner string) bool { return strings.Contains(owner, "/") }

// Digests returns each model's, by its name.
func (r *Review) Digests() map[string]string {
	digests := map[string]string{}
	for _, m := range r.Models {
		digests[m.Name] = m.Digest()
	}
	return digests
}

// TakeApprovals signs each awaited model that an owner has approved as it is now. It withdraws a sign-off whose
// approval of that pull request no longer stands. The lines say what it did, and why an approval signs nothing.
func (r *Review) TakeApprovals(pull string, approvals []Approval) (patch Patch, lines []string) {
	for _, m := range r.Models {
		signoff := m.Answers.Signoff
		isWithdrawn := signoff.IsApproval() && strings.HasPrefix(signoff.Link, pull+"#") &&
			!slices.ContainsFunc(approvals, func(a Approval) bool { return SamePerson(a.Login, signoff.By) })
		if !isWithdrawn && !m.SignoffState().Awaited() {
			continue
		}
		own, said := m.takeApproval(approvals)
		if isWithdrawn && own.Empty() {
			own = m.Unsign()
			said = append(said, signoff.By+" no longer approves, so the sign-off is withdrawn")
		}
		patch.Signoffs = append(patch.Signoffs, own.Signoffs...)
		for _, line := range said {
			lines = append(lines, m.Name+": "+line+".")
		}
	}
	return patch, lines
}

func (m *ModelReview) takeApproval(approvals []Approval) (patch Patch, lines []string) {
	teams := model.Where(m.Owners, IsTeam)
	for _, approval := range approvals {
		by := "@" + approval.Login
		var why string
		switch isOwner := m.OwnedBy(by) || slices.ContainsFunc(approval.Teams, m.OwnedBy); {
		case !isOwner && len(teams) == 0:
			continue
		case !isOwner:
			why = "they are not in " + strings.Join(teams, " or ") + ", or the token may not read its members"
		case m.Tally.Undecided() > 0:
			why = "it has " + words.Count(m.Tally.Undecided(), "undecided row")
		case approval.Seen == nil:
			why = "the commit that they approved cannot be read"
		case approval.Seen[m.Name] != m.Digest():
			why = "its evidence or decisions have changed since"
		default:
			at := approval.At.UTC().Format(time.RFC3339)
			note := Note{Reason: approvalReason, Link: approval.Link, By: by, At: at}
			return m.signoffPatch(Signoff{Note: note, Digest: m.Digest()}), []string{"signed by " + by + "'s approval"}
		}
		lines = append(lines, fmt.Sprintf("%s's approval signs nothing, because %s", by, why))
	}
	return Patch{}, lines
}

// AwaitedLogins lists the owners whose sign-off is awaited, each once, and without its @.
func (r *Review) AwaitedLogins() []string {
	var logins []string
	for _, m := range r.Models {
		if m.SignoffState().Awaited() {
			logins = append(logins, words.Each(m.Owners, loginOf)...)
		}
	}
	return model.FirstOfEach(logins, strings.ToLower)
}
