package github

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	gh "github.com/google/go-github/v93/github"

	"plumbline/data/web"
	"plumbline/model/words"
)

// The permissions that a token may lack, as a workflow names them.
const (
	readContents = "contents: read"
	readActions  = "actions: read"
	readPulls    = "pull-requests: read"
	writePulls   = "pull-requests: write"
	readIssues   = "issues: read"
	writeIssues  = "issues: write"
)

// Refusal is GitHub's answer to a request that it understood and would not carry out.
type Refusal struct {
	Status int
	// Reason is in GitHub's own words.
	Reason string

	remedy string
}

func (r *Refusal) Error() string {
	return words.Join("; ", fmt.Sprintf("GitHub answered %d (%s)", r.Status, r.Reason), r.remedy)
}

// statusOf is 0 for anything but a Refusal.
func statusOf(err error) int {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Status
	}
	return 0
}

// IsForbidden reports whether GitHub knows the token, and does not let it do that.
func IsForbidden(err error) bool { return statusOf(err) == http.StatusForbidden }

// cannot turns the library's error into one that says what failed, why, and what to do. It keeps nil.
func (c *Client) cannot(doing, permission string, err error) error {
	if err == nil {
		return nil
	}
	if answer, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		reason := answer.Message
		for _, detail := range answer.Errors {
			reason = words.Join(": ", reason, cmp.Or(detail.Message, detail.Field+" is "+detail.Code))
		}
		err = c.refusal(answer.Response.StatusCode, reason, permission)
	}
	return fmt.Errorf("cannot %s in %s: %w", doing, c.Repository(), web.Cause(err))
}

func (c *Client) refusal(status int, reason, permission string) *Refusal {
	refusal := &Refusal{Status: status, Reason: words.Clean(cmp.Or(reason, http.StatusText(status)))}
	switch status {
	case http.StatusUnauthorized:
		refusal.remedy = "the token is wrong or has expired, so set GH_TOKEN anew, or run `gh auth login`"
	case http.StatusForbidden:
		refusal.remedy = "give the token the permission `" + permission + "`"
		if c.getenv("GITHUB_EVENT_NAME") == "pull_request" {
			refusal.remedy += ". A pull request from a fork gets a read-only token whatever the job asks for, " +
				"so there write to $GITHUB_STEP_SUMMARY instead"
		}
	case http.StatusNotFound:
		refusal.remedy = "check the name, and that the token may see the repository, with `" + permission + "`"
	case http.StatusGone:
		refusal.remedy = "it was deleted, or is turned off in the repository's settings"
	case http.StatusUnprocessableEntity:
		refusal.remedy = "mend what it names, and run this again"
	}
	return refusal
}
