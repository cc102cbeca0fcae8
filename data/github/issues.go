package github

import (
	"context"
	"fmt"
	"time"

	gh "github.com/google/go-github/v93/github"
)

// Issue is one that plumbline filed.
type Issue struct {
	Number    int
	URL, Mark string
	Open      bool
}

func issueOf(from *gh.Issue, mark string) Issue {
	return Issue{Number: from.GetNumber(), URL: from.GetHTMLURL(), Mark: mark, Open: from.GetState() == "open"}
}

// Issues returns those of plumbline's, open or closed, that were touched since a time, the oldest first.
// It goes by marks, since GitHub drops the labels of someone who may not push, and its search lags.
func (c *Client) Issues(ctx context.Context, since time.Time) ([]Issue, error) {
	var issues []Issue
	options := &gh.IssueListByRepoOptions{State: "all", Direction: "asc", Since: since, ListOptions: fullPages}
	for issue, err := range c.api.Issues.ListByRepoIter(ctx, c.Owner, c.Name, options) {
		if err != nil {
			return nil, c.cannot("list the issues", readIssues, err)
		}
		mark, _, isMarked := markOf(issue.GetBody())
		if !isMarked || issue.IsPullRequest() {
			continue
		}
		isOurs, err := c.trusts(ctx, issue.GetUser(), issue.GetAuthorAssociation())
		if err != nil {
			return nil, err
		}
		if isOurs {
			issues = append(issues, issueOf(issue, mark))
		}
	}
	return issues, nil
}

// FileIssue opens an issue that Issues will find by its mark.
func (c *Client) FileIssue(ctx context.Context, mark, title, text string) (Issue, error) {
	const longestTitle = 256
	if letters := []rune(title); len(letters) > longestTitle {
		title = string(letters[:longestTitle-1]) + "…"
	}
	request := gh.CreateIssueRequest{Title: title, Body: new(marked(mark, text))}
	filed, _, err := c.api.Issues.Create(ctx, c.Owner, c.Name, request)
	return issueOf(filed, mark), c.cannot("file an issue", writeIssues, err)
}

// CloseIssue closes an issue as completed.
func (c *Client) CloseIssue(ctx context.Context, issue Issue) error {
	request := gh.UpdateIssueRequest{State: new("closed"), StateReason: new("completed")}
	_, _, err := c.api.Issues.Update(ctx, c.Owner, c.Name, issue.Number, request)
	return c.cannot(fmt.Sprintf("close #%d", issue.Number), writeIssues, err)
}

// CloseDuplicate closes an issue in favour of another, and takes its mark away, so that Issues passes over it.
func (c *Client) CloseDuplicate(ctx context.Context, issue, original Issue) error {
	body := fmt.Sprintf("Duplicate of #%d", original.Number)
	request := gh.UpdateIssueRequest{Body: &body, State: new("closed"), StateReason: new("not_planned")}
	_, _, err := c.api.Issues.Update(ctx, c.Owner, c.Name, issue.Number, request)
	return c.cannot(fmt.Sprintf("close #%d, which repeats #%d,", issue.Number, original.Number), writeIssues, err)
}

// IssueThread returns plumbline's comments on an issue.
func (c *Client) IssueThread(ctx context.Context, issue Issue) (*Thread, error) {
	return c.thread(ctx, issue.Number, "", writeIssues)
}
