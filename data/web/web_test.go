package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"plumbline/data/web/webtest"
)

const token = "made-up-token"

func serve(t *testing.T, own http.HandlerFunc) (*webtest.Server, *Service, *webtest.Clock) {
	server, clock := webtest.Serve(t, own), &webtest.Clock{}
	api, err := ParseAPI("API", server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return server, New("Forge", api, token, Environment{Clock: clock}), clock
}

func hello(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("hello")) }

func TestAFaultIsWaitedOutOrGivenUpOn(t *testing.T) {
	status := webtest.Status
	sent := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC) // far from this machine's time
	githubLimit := func(left time.Duration) webtest.Fault {
		return status(403, "API rate limit exceeded", "Date", sent.Format(http.TimeFormat),
			"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", strconv.FormatInt(sent.Add(left).Unix(), 10))
	}
	userLimit := status(429, "", "RateLimit-Remaining", "80", "RateLimit-Reset", "55",
		"RateLimit-User-Remaining", "0", "RateLimit-User-Reset", "42")
	for name, c := range map[string]struct {
		fault           webtest.Fault
		times, requests int
		seconds         time.Duration
		err             string
	}{
		"Retry-After":               {status(429, "", "Retry-After", "7"), 1, 2, 7, ""},
		"GitHub's limit":            {githubLimit(90 * time.Second), 1, 2, 90, ""},
		"GitHub's secondary limit":  {status(403, "You have exceeded a secondary rate limit"), 1, 2, 60, ""},
		"Buildkite's limit":         {userLimit, 2, 3, 84, ""},
		"a limit of an hour":        {githubLimit(50 * time.Minute), 1, 1, 0, "for another 50 minutes; run this again"},
		"a limit that never ends":   {userLimit, webtest.Always, 6, 210, "rate limit still holds after 6 tries"},
		"a 502":                     {status(502, ""), 3, 4, 4, ""},
		"a 503 that never ends":     {status(503, ""), webtest.Always, 6, 26, "503 Service Unavailable, 6 times"},
		"a dropped connection":      {webtest.Drop, 2, 3, 1, ""},
		"connections that all drop": {webtest.Drop, webtest.Always, 6, 26, "failed (unexpected EOF), 6 times"},
	} {
		t.Run(name, func(t *testing.T) {
			server, service, clock := serve(t, hello)
			server.Fail("", c.times, c.fault)
			reply, err := service.Get(t.Context(), server.URL)
			if c.err == "" && string(reply.Body) != "hello" || c.err != "" && !strings.Contains(err.Error(), c.err) {
				t.Errorf("got %q and %v", reply.Body, err)
			}
			if got := len(server.Requests("")); got != c.requests || clock.Slept() != c.seconds*time.Second {
				t.Errorf("%d requests in %s, want %d in %d s", got, clock.Slept(), c.requests, c.seconds)
			}
		})
	}
}

func TestTheLastRequestOfALimitMakesTheNextWait(t *testing.T) {
	server, service, clock := serve(t, hello)
	server.Fail("", 1, webtest.Status(200, "", "RateLimit-Remaining", "0", "RateLimit-Reset", "30"))
	for _, want := range []time.Duration{0, 30 * time.Second, 30 * time.Second} {
		if _, err := service.Get(t.Context(), server.URL); err != nil || clock.Slept() != want {
			t.Fatalf("slept %s, want %s (%v)", clock.Slept(), want, err)
		}
	}
}

func TestAPostIsRepeatedOnlyAfterARateLimit(t *testing.T) {
	for _, fault := range []webtest.Fault{webtest.Drop, webtest.Status(502, "")} {
		server, service, _ := serve(t, hello)
		server.Fail("", 1, webtest.Status(429, ""))
		server.Fail("", 1, fault)
		_, err := (&http.Client{Transport: service}).Post(server.URL, "text/plain", strings.NewReader("news"))
		if err == nil || !strings.Contains(err.Error(), "may or may not") || len(server.Requests("")) != 2 {
			t.Errorf("%v after %v", err, server.Requests(""))
		}
	}
}

func TestNeitherTheTokenNorASignedAddressGetsOut(t *testing.T) {
	storage := webtest.NewStorage(t) // the same host name, and another port
	server, service, clock := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/echo" {
			http.Error(w, "refused: "+r.Header.Get("Authorization"), http.StatusBadRequest)
			return
		}
		w.Header().Set("Retry-After", "60")
		http.Redirect(w, r, storage.Put("file", []byte("content")), http.StatusFound)
	})
	reply, _ := service.Get(t.Context(), server.URL+"/echo")
	if got := string(reply.Body); got != "refused: Bearer TOKEN\n" {
		t.Errorf("the complaint is %q", got)
	}
	reply, err := service.Get(t.Context(), server.URL)
	if string(reply.Body) != "content" || clock.Slept() != 0 {
		t.Errorf("got %+v and %v after %s", reply, err, clock.Slept())
	}
	storage.Fail("", 1, webtest.Status(403, ""))
	if _, err = service.Get(t.Context(), server.URL); err == nil || !strings.Contains(err.Error(), "gets no token") {
		t.Errorf("the error is %v", err)
	}
	storage.Fail("", webtest.Always, webtest.Drop)
	if _, err = service.Get(t.Context(), server.URL); err == nil || strings.Contains(err.Error(), webtest.Signature) {
		t.Errorf("the error is %v", err)
	}
	if _, err := ParseAPI("API", "https://me:secret@host"); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("the error is %v", err)
	}
}
