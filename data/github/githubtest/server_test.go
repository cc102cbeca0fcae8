package githubtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

func TestTheDescriptionCatchesWrongRequestsAndReplies(t *testing.T) {
	fixture.Path(t, "github-openapi.json")
	const sound = `{"title": "t", "head": "a:b", "base": "main"}`
	for want, c := range map[string]struct {
		query, sent string
		reply       object
	}{
		"<nil>":                      {"", sound, object{"number": 1}},
		`property "base" is missing`: {"", `{"title": "t", "head": "a:b"}`, object{}},
		"it has no field drafted":    {"", `{"head": "a:b", "base": "main", "drafted": true}`, object{}},
		"it has no parameter force":  {"?force=1", sound, object{}},
		"value must be an integer":   {"", sound, object{"number": "one"}},
		"it has no field link":       {"", sound, object{"link": ""}},
	} {
		request := httptest.NewRequest(http.MethodPost, "/repos/a/b/pulls"+c.query, nil)
		request.Header.Set("Content-Type", "application/json")
		request.SetPathValue("owner", "a")
		request.SetPathValue("repo", "b")
		_, err := conform("POST "+repo+"/pulls", request, []byte(c.sent), http.StatusCreated, request.Header, c.reply)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
