package github

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	gh "github.com/google/go-github/v93/github"
)

// A mark is a first line that readers do not see, by which plumbline finds its own issue or comment again.
const (
	markStart = "<!-- plumbline: "
	markEnd   = " -->"
)

func marked(mark, text string) string { return markStart + mark + markEnd + "\n" + text }

// markOf splits a body into its mark and its text. Editing on the site changes the line ends.
func markOf(body string) (mark, text string, isMarked bool) {
	first, text, _ := strings.Cut(strings.ReplaceAll(body, "\r\n", "\n"), "\n")
	mark, starts := strings.CutPrefix(first, markStart)
	mark, ends := strings.CutSuffix(mark, markEnd)
	return mark, text, starts && ends
}

// SameText compares two texts as GitHub may have stored them: trimmed, and with other line ends.
func SameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }
	return plain(a) == plain(b)
}

// trusts reports whether a mark counts. Anyone can type one, so it must come from the token's own account,
// from an app that the repository has installed, or from one of the repository's own people.
func (c *Client) trusts(ctx context.Context, author *gh.User, association string) (bool, error) {
	if author.GetType() == "Bot" || slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, association) {
		return true, nil
	}
	if c.login == nil {
		user, _, err := c.api.Users.Get(ctx, "")
		// The token of a workflow or an app has no user, and is refused.
		err = c.cannot("tell whose the token is", readContents, err)
		if err != nil && !IsForbidden(err) {
			return false, err
		}
		c.login = new(user.GetLogin())
	}
	return *c.login != "" && strings.EqualFold(author.GetLogin(), *c.login), nil
}

// Comment is one that plumbline made.
type Comment struct {
	Mark, Text, URL string

	id int64
}

// Thread is plumbline's comments on a pull request or an issue, the oldest first.
type Thread struct {
	Comments []Comment

	client     *Client
	number     int
	permission string
}

// KeepComment makes a pull request have one comment with that mark, such as "gate", and that text.
// It returns the comment's address.
func (c *Client) KeepComment(ctx context.Context, pull int, mark, text string) (string, error) {
	thread, err := c.thread(ctx, pull, "", writePulls)
	if err != nil {
		return "", err
	}
	return thread.Keep(ctx, mark, text)
}

// thread also trusts the comments of one more login.
func (c *Client) thread(ctx context.Context, number int, trusted, permission string) (*Thread, error) {
	thread := &Thread{client: c, number: number, permission: permission}
	options := &gh.IssueListCommentsOptions{ListOptions: fullPages}
	for comment, err := range c.api.Issues.ListCommentsIter(ctx, c.Owner, c.Name, number, options) {
		if err != nil {
			return nil, c.cannot(fmt.Sprintf("read the comments on #%d", number), permission, err)
		}
		mark, text, isOurs := markOf(comment.GetBody())
		if isOurs && (trusted == "" || comment.GetUser().GetLogin() != trusted) {
			if isOurs, err = c.trusts(ctx, comment.GetUser(), comment.GetAuthorAssociation()); err != nil {
				return nil, err
			}
		}
		if isOurs {
			found := Comment{Mark: mark, Text: text, URL: comment.GetHTMLURL(), id: comment.GetID()}
			thread.Comments = append(thread.Comments, found)
		}
	}
	return thread, nil
}

var fullPages = gh.ListOptions{PerPage: 100}

// Find returns the comment with a mark, or nil.
func (t *Thread) Find(mark string) *Comment {
	if at := slices.IndexFunc(t.Comments, func(c Comment) bool { return c.Mark == mark }); at >= 0 {
		return &t.Comments[at]
	}
	return nil
}

// Keep adds or edits the comment with a mark, unless it has that text already. It returns the comment's address.
func (t *Thread) Keep(ctx context.Context, mark, text string) (string, error) {
	c := t.client
	doing := fmt.Sprintf("comment on #%d", t.number)
	body := gh.IssueCommentRequest{Body: marked(mark, text)}
	old := t.Find(mark)
	if old == nil {
		made, _, err := c.api.Issues.CreateComment(ctx, c.Owner, c.Name, t.number, body)
		if err != nil {
			return "", c.cannot(doing, t.permission, err)
		}
		t.Comments = append(t.Comments, Comment{Mark: mark, Text: text, URL: made.GetHTMLURL(), id: made.GetID()})
		return made.GetHTMLURL(), nil
	}
	if !SameText(old.Text, text) {
		if _, _, err := c.api.Issues.UpdateComment(ctx, c.Owner, c.Name, old.id, body); err != nil {
			return "", c.cannot(doing, t.permission, err)
		}
		old.Text = text
	}
	return old.URL, nil
}

// Remove deletes a comment, if it is still there.
func (t *Thread) Remove(ctx context.Context, comment Comment) error {
	c := t.client
	_, err := c.api.Issues.DeleteComment(ctx, c.Owner, c.Name, comment.id)
	err = c.cannot(fmt.Sprintf("delete a comment on #%d", t.number), t.permission, err)
	if statusOf(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// Description is a pull request's body: what people wrote, around plumbline's part.
type Description struct {
	Before, After string
	// Review and Commit are those that the part was written for; "" if there is none. Neither has a space.
	Review, Commit string
}

const partEnd = markStart + "end" + markEnd

var partStart = regexp.MustCompile(`(?m)^` + markStart + `review (\S+) at (\S+)` + markEnd)

// Description finds plumbline's part. Without both of its marks, all of the body is taken to be people's.
func (p *Pull) Description() Description {
	// The part's own text is escaped, so it has no mark at the start of a line.
	for _, at := range slices.Backward(partStart.FindAllStringSubmatchIndex(p.Body, -1)) {
		if _, after, hasEnd := strings.Cut(p.Body[at[1]:], "\n"+partEnd); hasEnd {
			return Description{
				Before: p.Body[:at[0]],
				After:  after,
				Review: p.Body[at[2]:at[3]],
				Commit: p.Body[at[4]:at[5]],
			}
		}
	}
	return Description{Before: p.Body}
}

// With returns the whole body, given the part.
func (d Description) With(part string) string {
	if d.Before != "" && !strings.HasSuffix(d.Before, "\n") {
		d.Before += "\n\n"
	}
	return d.Before + marked("review "+d.Review+" at "+d.Commit, "\n"+part+"\n"+partEnd) + d.After
}
