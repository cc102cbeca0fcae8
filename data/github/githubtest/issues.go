package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"plumbline/data/web/webtest"
)

// Issue is an issue or, with a Head, a pull request.
type Issue struct {
	Number              int
	Title, Body, Author string
	Closed              bool
	Comments            []Comment

	Head, Base    string
	Draft, Merged bool
	// Shared means that maintainers may push to a fork's branch.
	Shared bool
	// Asked are the logins, and the teams as "team:SLUG", whose review is requested.
	Asked   []string
	Reviews []Review
}

// Comment is on an issue or a pull request.
type Comment struct {
	ID           int64
	Author, Body string
}

// Add opens an issue or a pull request, as a person would on the site, and returns its number.
func (s *Server) Add(issue Issue) (number int) {
	s.Set(func() { number = s.add(issue).Number })
	return number
}

func (s *Server) add(issue Issue) *Issue {
	issue.Number = len(s.issues) + 1
	s.issues = append(s.issues, &issue)
	return &issue
}

// Edit changes an issue or a pull request, as a person would on the site.
func (s *Server) Edit(number int, change func(*Issue)) { s.Set(func() { change(s.issues[number-1]) }) }

// Issues returns a copy of the issues and pull requests, by rising number.
func (s *Server) Issues() (issues []Issue) {
	s.Set(func() {
		for i, issue := range s.issues {
			issues = append(issues, *issue)
			issues[i].Comments = slices.Clone(issue.Comments)
		}
	})
	return issues
}

// URL is the page of the issue or the pull request.
func (i *Issue) URL() string {
	if i.Head != "" {
		return fmt.Sprintf("https://github.example/%s/pull/%d", Repository, i.Number)
	}
	return fmt.Sprintf("https://github.example/%s/issues/%d", Repository, i.Number)
}

func (i *Issue) state() string {
	if i.Closed || i.Merged {
		return "closed"
	}
	return "open"
}

func (i *Issue) isIn(state string) bool {
	return state == "all" || state == i.state() || state == "" && i.state() == "open"
}

// common is the fields that an issue and a pull request share.
func (s *Server) common(issue *Issue) object {
	author := s.account(issue.Author)
	return object{
		"number":             issue.Number,
		"title":              issue.Title,
		"body":               issue.Body,
		"state":              issue.state(),
		"html_url":           issue.URL(),
		"user":               author.user(),
		"author_association": author.association(),
	}
}

func (s *Server) comment(issue *Issue, comment Comment) object {
	author := s.account(comment.Author)
	return object{
		"id":                 comment.ID,
		"body":               comment.Body,
		"html_url":           fmt.Sprintf("%s#issuecomment-%d", issue.URL(), comment.ID),
		"user":               author.user(),
		"author_association": author.association(),
	}
}

// about finds the issue that a request's path names.
func (s *Server) about(name string, answer func(call, *Issue) (int, any)) func(call) (int, any) {
	return func(c call) (int, any) {
		if number := c.number(name); number >= 1 && number <= int64(len(s.issues)) {
			return answer(c, s.issues[number-1])
		}
		return notFound()
	}
}

// mayChange is true of an author, and of those who may push.
func (c call) mayChange(author string) bool { return c.account.Login == author || !c.account.Outsider }

func (c call) mayComment(issue *Issue) bool {
	if issue.Head != "" {
		return c.account.may("pull-requests: write")
	}
	return c.account.may("issues: write")
}

func forbidden() (int, any) {
	return webtest.Refuse(http.StatusForbidden, "Resource not accessible by integration")
}

func (s *Server) handleIssues() {
	s.handle("GET "+repo+"/issues", "issues: read", s.listIssues)
	s.handle("POST "+repo+"/issues", "issues: write", func(c call) (int, any) {
		if s.IssuesOff {
			return webtest.Refuse(http.StatusGone, "Issues are disabled for this repo")
		}
		filed := s.add(Issue{Title: c.sent.Title, Body: *c.sent.Body, Author: c.account.Login})
		return http.StatusCreated, s.common(filed)
	})
	s.handle("PATCH "+repo+"/issues/{issue_number}", "issues: write", s.about("issue_number", s.editIssue))
	s.handle("GET "+repo+"/issues/{issue_number}/comments", "", s.about("issue_number", s.listComments))
	s.handle("POST "+repo+"/issues/{issue_number}/comments", "", s.about("issue_number", s.addComment))
	s.handle("PATCH "+repo+"/issues/comments/{comment_id}", "", s.changeComment)
	s.handle("DELETE "+repo+"/issues/comments/{comment_id}", "", s.changeComment)
}

// listIssues takes every issue to have been touched just now.
func (s *Server) listIssues(c call) (int, any) {
	query := c.URL.Query()
	since, _ := time.Parse(time.RFC3339, query.Get("since"))
	var listed []object
	for _, issue := range s.issues {
		if issue.isIn(query.Get("state")) && since.Before(time.Now()) {
			listed = append(listed, s.common(issue))
			if issue.Head != "" {
				listed[len(listed)-1]["pull_request"] = object{"html_url": issue.URL()}
			}
		}
	}
	if query.Get("direction") != "asc" {
		slices.Reverse(listed)
	}
	return http.StatusOK, webtest.Page(c.w, c.Request, listed, s.PageSize)
}

func (s *Server) editIssue(c call, issue *Issue) (int, any) {
	if !c.mayChange(issue.Author) {
		return forbidden()
	}
	issue.Body = *cmp.Or(c.sent.Body, &issue.Body)
	if c.sent.State != "" {
		issue.Closed = c.sent.State == "closed"
	}
	return http.StatusOK, s.common(issue)
}

func (s *Server) listComments(c call, issue *Issue) (int, any) {
	var listed []object
	for _, comment := range issue.Comments {
		listed = append(listed, s.comment(issue, comment))
	}
	return http.StatusOK, webtest.Page(c.w, c.Request, listed, s.PageSize)
}

func (s *Server) addComment(c call, issue *Issue) (int, any) {
	if !c.mayComment(issue) {
		return forbidden()
	}
	comment := Comment{ID: s.nextID(), Author: c.account.Login, Body: *c.sent.Body}
	issue.Comments = append(issue.Comments, comment)
	return http.StatusCreated, s.comment(issue, comment)
}

func (s *Server) changeComment(c call) (int, any) {
	id := c.number("comment_id")
	for _, issue := range s.issues {
		at := slices.IndexFunc(issue.Comments, func(comment Comment) bool { return comment.ID == id })
		switch {
		case at < 0:
			continue
		case !c.mayComment(issue) || !c.mayChange(issue.Comments[at].Author):
			return forbidden()
		case c.Method == http.MethodDelete:
			issue.Comments = slices.Delete(issue.Comments, at, at+1)
			return http.StatusNoContent, nil
		}
		issue.Comments[at].Body = *c.sent.Body
		return http.StatusOK, s.comment(issue, issue.Comments[at])
	}
	return notFound()
}
