package githubtest

import (
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	"plumbline/data/web/webtest"
)

// Review is one of a pull request's. Its State is APPROVED, CHANGES_REQUESTED, COMMENTED or DISMISSED.
type Review struct {
	Author, State, Commit string
}

// Review gives a review of a pull request's last commit, as a person would on the site.
func (s *Server) Review(number int, login, state string) {
	s.Edit(number, func(pull *Issue) {
		if login == pull.Author && state != "COMMENTED" {
			s.t.Fatalf("%s cannot judge their own pull request", login)
		}
		pull.Reviews = append(pull.Reviews, Review{Author: login, State: state, Commit: s.tip(pull.Head)})
		pull.Asked = slices.DeleteFunc(slices.Clone(pull.Asked), func(asked string) bool { return asked == login })
	})
}

// tip returns the last commit of OWNER:BRANCH, or "" if it has not been pushed.
func (s *Server) tip(head string) string {
	if s.Bare == "" {
		return strings.Repeat("a", 40)
	}
	branch := head[strings.Index(head, ":")+1:]
	output, _ := exec.Command("git", "--git-dir", s.Bare, "rev-parse", "--verify", "-q", "refs/heads/"+branch).Output()
	return strings.TrimSpace(string(output))
}

func (s *Server) pull(issue *Issue) object {
	pull := s.common(issue)
	pull["draft"] = issue.Draft
	pull["head"] = object{"label": issue.Head, "sha": s.tip(issue.Head)}
	pull["base"] = object{"ref": issue.Base}
	if issue.Merged {
		pull["merged_at"] = time.Now().UTC().Format(time.RFC3339)
	}
	users, teams := []object{}, []object{}
	for _, asked := range issue.Asked {
		if slug, isTeam := strings.CutPrefix(asked, "team:"); isTeam {
			teams = append(teams, object{"slug": slug})
		} else {
			users = append(users, s.account(asked).user())
		}
	}
	pull["requested_reviewers"] = users
	pull["requested_teams"] = teams
	return pull
}

func (s *Server) handlePulls() {
	const one, read, write = repo + "/pulls/{pull_number}", "pull-requests: read", "pull-requests: write"
	s.handle("GET "+repo+"/pulls", read, s.listPulls)
	s.handle("POST "+repo+"/pulls", write, s.openPull)
	s.handle("PATCH "+one, write, s.about("pull_number", s.editPull))
	s.handle("POST "+one+"/requested_reviewers", write, s.about("pull_number", s.askForReview))
	s.handle("GET "+one+"/reviews", read, s.about("pull_number", s.listReviews))
}

func (s *Server) listPulls(c call) (int, any) {
	query := c.URL.Query()
	var listed []object
	for _, issue := range slices.Backward(s.issues) {
		// GitHub ignores a head that lacks its owner.
		isWanted := issue.Head == query.Get("head") || !strings.Contains(query.Get("head"), ":")
		if issue.Head != "" && isWanted && issue.isIn(query.Get("state")) {
			listed = append(listed, s.pull(issue))
		}
	}
	return http.StatusOK, webtest.Page(c.w, c.Request, listed, s.PageSize)
}

func (s *Server) openPull(c call) (int, any) {
	isRival := func(other *Issue) bool {
		return other.Head == c.sent.Head && other.Base == c.sent.Base && other.isIn("open")
	}
	switch {
	case slices.ContainsFunc(s.issues, isRival):
		return invalid("A pull request already exists for " + c.sent.Head + ".")
	case c.sent.Shared && !strings.HasPrefix(c.sent.Head, c.account.Login+":"):
		return invalid("fork_collab Fork collab can't be granted by someone without permission")
	case s.tip(c.sent.Head) == "" || s.tip(c.sent.Base) == "":
		return invalid("head or base is invalid")
	case s.Bare != "" && s.tip(c.sent.Head) == s.tip(c.sent.Base):
		return invalid("No commits between " + c.sent.Base + " and " + c.sent.Head)
	}
	return http.StatusCreated, s.pull(s.add(Issue{
		Title:  c.sent.Title,
		Body:   *c.sent.Body,
		Author: c.account.Login,
		Head:   c.sent.Head,
		Base:   c.sent.Base,
		Draft:  c.sent.Draft,
		Shared: c.sent.Shared,
	}))
}

func (s *Server) editPull(c call, pull *Issue) (int, any) {
	if !c.mayChange(pull.Author) {
		return forbidden()
	}
	pull.Body = *c.sent.Body
	return http.StatusOK, s.pull(pull)
}

func (s *Server) askForReview(c call, pull *Issue) (int, any) {
	if c.account.Outsider {
		return notFound()
	}
	const stranger = "Reviews may only be requested from collaborators."
	asked := slices.Clone(c.sent.Reviewers)
	for _, login := range c.sent.Reviewers {
		if strings.EqualFold(login, pull.Author) {
			const own = "Review cannot be requested from pull request author."
			return webtest.Refuse(http.StatusUnprocessableEntity, own)
		}
		if s.account(login).Outsider {
			return webtest.Refuse(http.StatusUnprocessableEntity, stranger)
		}
	}
	for _, slug := range c.sent.Teams {
		if s.Teams[slug] == nil {
			return webtest.Refuse(http.StatusUnprocessableEntity, stranger)
		}
		asked = append(asked, "team:"+slug)
	}
	pull.Asked = slices.Compact(slices.Sorted(slices.Values(append(asked, pull.Asked...))))
	return http.StatusCreated, s.pull(pull)
}

func (s *Server) listReviews(c call, pull *Issue) (int, any) {
	var listed []object
	for i, review := range pull.Reviews {
		listed = append(listed, object{
			"id":           i + 1,
			"user":         s.account(review.Author).user(),
			"state":        review.State,
			"commit_id":    review.Commit,
			"html_url":     fmt.Sprintf("%s#pullrequestreview-%d", pull.URL(), i+1),
			"submitted_at": time.Date(2026, 6, 9, 10, i, 0, 0, time.UTC).Format(time.RFC3339),
		})
	}
	return http.StatusOK, webtest.Page(c.w, c.Request, listed, s.PageSize)
}
