// Package buildkite lists a pipeline's builds on Buildkite, and downloads their artifacts.
// The host and the token come from the environment alone.
package buildkite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"plumbline/data/web"
	"plumbline/model/words"
)

// Pipeline is the builds of one pipeline on one branch. It is a fetch.Service.
type Pipeline struct {
	Branch string
	// Message chooses the builds whose message has it, in place of the scheduled ones.
	Message string

	name, address string
	web           *web.Service
}

// Connect takes a pipeline's name as ORGANIZATION/PIPELINE. It sends nothing.
func Connect(env web.Environment, name string) (*Pipeline, error) {
	api, err := web.ParseAPI("BUILDKITE_API_URL", cmp.Or(env.Getenv("BUILDKITE_API_URL"), "https://api.buildkite.com"))
	if err != nil {
		return nil, err
	}
	token := strings.TrimSpace(cmp.Or(env.Getenv("BUILDKITE_API_TOKEN"), env.Getenv("BUILDKITE_TOKEN")))
	if token == "" {
		return nil, errors.New("there is no token for Buildkite; set BUILDKITE_API_TOKEN to one with the scopes " +
			"read_builds and read_artifacts, which any member of the organization can make")
	}
	organization, pipeline, _ := strings.Cut(name, "/")
	address := fmt.Sprintf("%s/v2/organizations/%s/pipelines/%s",
		strings.TrimSuffix(api.String(), "/v2"), url.PathEscape(organization), url.PathEscape(pipeline))
	return &Pipeline{name: name, address: address, web: web.New("Buildkite", api, token, env)}, nil
}

// refusal explains a reply that is not a success.
func (p *Pipeline) refusal(reply web.Reply, scope string) error {
	remedy := "run this again later"
	switch reply.Status {
	case http.StatusUnauthorized:
		remedy = "the token is wrong or has expired, so set BUILDKITE_API_TOKEN anew"
	case http.StatusForbidden:
		remedy = "give the token the scope " + scope
	case http.StatusNotFound:
		remedy = "check the name under [[fetch]], and that the token is for that organization"
	}
	reason := words.Clean(reply.Message())
	return fmt.Errorf("for %s, Buildkite answered %d (%s); %s", p.name, reply.Status, reason, remedy)
}

var nextLink = regexp.MustCompile(`<([^>]*)>\s*;\s*rel="next"`)

// get decodes one reply, and returns the address of the next page, if there is one.
func get[T any](ctx context.Context, p *Pipeline, address, scope string) (value T, next string, err error) {
	reply, err := p.web.Get(ctx, address)
	if err != nil {
		return value, "", err
	}
	if reply.Status != http.StatusOK {
		return value, "", p.refusal(reply, scope)
	}
	if err := json.Unmarshal(reply.Body, &value); err != nil {
		return value, "", fmt.Errorf("the answer for %s is not Buildkite's (%w); check BUILDKITE_API_URL", p.name, err)
	}
	if link := nextLink.FindStringSubmatch(reply.Header.Get("Link")); link != nil && link[1] != address {
		next = link[1]
	}
	return value, next, nil
}

// list reads every page.
func list[T any](ctx context.Context, p *Pipeline, address, scope string) ([]T, error) {
	var all []T
	for address != "" {
		page, next, err := get[[]T](ctx, p, address, scope)
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
		address = next
	}
	return all, nil
}
