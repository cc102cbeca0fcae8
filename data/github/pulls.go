package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	gh "github.com/google/go-github/v93/github"

	"plumbline/data/ci"
	"plumbline/data/git"
)

// Pull is a pull request.
type Pull struct {
	Number            int
	URL, Author, Body string
	Open, Merged      bool
	// Asked are the logins, and the teams as ORG/TEAM, whose review is requested and not yet given.
	Asked []string
}

func (c *Client) pullOf(from *gh.PullRequest) *Pull {
	pull := &Pull{
		Number: from.GetNumber(),
		URL:    from.GetHTMLURL(),
		Author: from.GetUser().GetLogin(),
		Body:   from.GetBody(),
		Open:   from.GetState() == "open",
		Merged: !from.GetMergedAt().IsZero(),
	}
	for _, user := range from.GetRequestedReviewers() {
		pull.Asked = append(pull.Asked, user.GetLogin())
	}
	for _, team := range from.GetRequestedTeams() {
		pull.Asked = append(pull.Asked, c.Owner+"/"+team.GetSlug())
	}
	return pull
}

// Head names a branch as a pull request does, OWNER:BRANCH. The owner is that of the remote that the
// branch is pushed to, which may be a fork.
func (c *Client) Head(remote []git.Remote, branch string) string {
	owner, _, _ := strings.Cut(repositoryAt(c.host, remote), "/")
	if owner == "" {
		owner = c.Owner
	}
	return owner + ":" + branch
}

// FindPull returns the open pull request of a head, or else its newest one, or nil.
func (c *Client) FindPull(ctx context.Context, head string) (*Pull, error) {
	options := &gh.PullRequestListOptions{Head: head, State: "all", ListOptions: fullPages}
	pulls, _, err := c.api.PullRequests.List(ctx, c.Owner, c.Name, options)
	if err != nil || len(pulls) == 0 {
		return nil, c.cannot("look for the pull request", readPulls, err)
	}
	at := slices.IndexFunc(pulls, func(pull *gh.PullRequest) bool { return pull.GetState() == "open" })
	return c.pullOf(pulls[max(at, 0)]), nil
}

// CurrentPull returns the number of the pull request that this CI job is for. Outside such a job, it is
// the open one of the branch that is checked out in dir.
func (c *Client) CurrentPull(ctx context.Context, dir string) (int, error) {
	if number, err := strconv.Atoi(ci.Read(c.getenv).PullRequest); err == nil {
		return number, nil
	}
	// A job for pull_request_target has the number in its event alone.
	var event struct {
		Pull struct {
			Number int `json:"number"`
		} `json:"pull_request"`
	}
	text, err := os.ReadFile(c.getenv("GITHUB_EVENT_PATH"))
	if err == nil && json.Unmarshal(text, &event) == nil && event.Pull.Number > 0 {
		return event.Pull.Number, nil
	}
	branch := git.In(dir).Checkout().Branch
	if branch == "" {
		return 0, errors.New("this job is not for a pull request, and no branch is checked out; run it for one")
	}
	pull, err := c.FindPull(ctx, c.Head(git.In(dir).Addresses("origin"), branch))
	if err != nil {
		return 0, err
	}
	if pull == nil || !pull.Open {
		return 0, fmt.Errorf("the branch %s has no open pull request in %s; open one first", branch, c.Repository())
	}
	return pull.Number, nil
}

// DefaultBranch is the one that the repository's pull requests go to.
func (c *Client) DefaultBranch(ctx context.Context) (string, error) {
	repository, _, err := c.api.Repositories.Get(ctx, c.Owner, c.Name)
	return repository.GetDefaultBranch(), c.cannot("find the default branch", readContents, err)
}

// NewPull is a pull request to be opened.
type NewPull struct {
	Title, Body, Head, Base string
	Draft                   bool
}

// OpenPull opens a pull request. From a person's fork, the repository's maintainers may push to its branch.
func (c *Client) OpenPull(ctx context.Context, pull NewPull) (*Pull, error) {
	request := gh.CreatePullRequest{
		Title:               &pull.Title,
		Body:                &pull.Body,
		Head:                pull.Head,
		Base:                pull.Base,
		Draft:               &pull.Draft,
		MaintainerCanModify: new(!strings.HasPrefix(pull.Head, c.Owner+":")),
	}
	opened, _, err := c.api.PullRequests.Create(ctx, c.Owner, c.Name, request)
	if err != nil && strings.Contains(err.Error(), "fork_collab") { // an organization's fork cannot allow that
		request.MaintainerCanModify = new(false)
		opened, _, err = c.api.PullRequests.Create(ctx, c.Owner, c.Name, request)
	}
	return c.pullOf(opened), c.cannot("open the pull request", writePulls, err)
}

// SetBody replaces a pull request's description.
func (c *Client) SetBody(ctx context.Context, pull *Pull, body string) error {
	_, _, err := c.api.PullRequests.Edit(ctx, c.Owner, c.Name, pull.Number, &gh.PullRequest{Body: &body})
	return c.cannot(fmt.Sprintf("edit the description of #%d", pull.Number), writePulls, err)
}

// PullThread returns plumbline's comments on a pull request, its author's among them.
func (c *Client) PullThread(ctx context.Context, pull *Pull) (*Thread, error) {
	return c.thread(ctx, pull.Number, pull.Author, writePulls)
}

// AskForReview asks one login or ORG/TEAM. Of a list, GitHub would ask nobody if it refused one.
func (c *Client) AskForReview(ctx context.Context, pull *Pull, who string) error {
	request := gh.ReviewersRequest{Reviewers: []string{who}}
	if organization, team, isTeam := strings.Cut(who, "/"); isTeam {
		if !strings.EqualFold(organization, c.Owner) {
			return fmt.Errorf("@%s is no team of %s", who, c.Owner)
		}
		request = gh.ReviewersRequest{TeamReviewers: []string{team}}
	}
	_, _, err := c.api.PullRequests.RequestReviewers(ctx, c.Owner, c.Name, pull.Number, request)
	err = c.cannot("ask @"+who+" for a review", writePulls, err)
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Status == http.StatusUnprocessableEntity {
		return fmt.Errorf("@%s: %s", who, refusal.Reason)
	}
	return err
}

// Verdict is a reviewer's last word on a pull request. A mere comment is none.
type Verdict struct {
	Login string
	// Approved is false of a request for changes, and of a review that was dismissed.
	Approved bool
	// Commit is the one that was reviewed; "" if it is gone.
	Commit string
	URL    string
	At     time.Time
}

// Verdicts returns one for each reviewer, the oldest first.
func (c *Client) Verdicts(ctx context.Context, pull *Pull) ([]Verdict, error) {
	var verdicts []Verdict
	for review, err := range c.api.PullRequests.ListReviewsIter(ctx, c.Owner, c.Name, pull.Number, &fullPages) {
		if err != nil {
			return nil, c.cannot(fmt.Sprintf("read the reviews of #%d", pull.Number), readPulls, err)
		}
		login := review.GetUser().GetLogin()
		if login == "" || review.GetState() == "COMMENTED" || review.GetState() == "PENDING" {
			continue
		}
		verdicts = slices.DeleteFunc(verdicts, func(earlier Verdict) bool { return earlier.Login == login })
		verdicts = append(verdicts, Verdict{
			Login:    login,
			Approved: review.GetState() == "APPROVED",
			Commit:   review.GetCommitID(),
			URL:      review.GetHTMLURL(),
			At:       review.GetSubmittedAt().Time,
		})
	}
	return verdicts, nil
}

// IsMember reports whether the token can see that a login belongs to ORG/TEAM.
// GitHub answers alike for a stranger to the team, and for a team that the token may not read.
func (c *Client) IsMember(ctx context.Context, team, login string) (bool, error) {
	parts := repositoryName.FindStringSubmatch(team)
	if parts == nil {
		return false, nil
	}
	membership, _, err := c.api.Teams.GetTeamMembershipBySlug(ctx, parts[1], parts[2], login)
	err = c.cannot("read the members of @"+team, "members: read", err)
	if status := statusOf(err); status == http.StatusNotFound || status == http.StatusForbidden {
		return false, nil
	}
	return membership.GetState() == "active", err
}
