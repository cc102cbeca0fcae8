package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// Clock tells the time and lets it pass.
type Clock interface {
	Now() time.Time
	Sleep(ctx context.Context, duration time.Duration) error
}

type realClock struct{}

func (realClock) Now() time.Time { return time.Now() }

func (realClock) Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

// awaitLimit holds a request back until the rate limit ends.
func (s *Service) awaitLimit(ctx context.Context) error {
	s.mutex.Lock()
	pause := s.notBefore.Sub(s.env.Clock.Now())
	s.mutex.Unlock()
	switch {
	case pause <= 0:
		return nil
	case pause > longestWait:
		return fmt.Errorf("%s's rate limit is used up for another %.0f minutes; run this again then",
			s.name, pause.Minutes())
	case s.env.Waiting != nil:
		s.env.Waiting(s.name, pause)
	}
	return s.env.Clock.Sleep(ctx, pause)
}

// noteLimit makes every request wait as long as a reply asks. It reports whether the limit refused this one.
func (s *Service) noteLimit(reply *http.Response, body []byte) (refused bool) {
	now := s.env.Clock.Now()
	pause, isStated := statedPause(reply.Header, now)
	isAboutLimit := reply.Header.Get("Retry-After") != "" || bytes.Contains(body, []byte("rate limit"))
	refused = reply.StatusCode == http.StatusTooManyRequests ||
		reply.StatusCode == http.StatusForbidden && (isStated || isAboutLimit)
	if refused && !isStated {
		pause = time.Minute // as GitHub advises
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if end := now.Add(pause); end.After(s.notBefore) {
		s.notBefore = end
	}
	return refused
}

// statedPause reads Retry-After, and the end of each limit that is used up. GitHub gives that as a time,
// by its own clock. Buildkite gives it as seconds to wait, for the organization and for the user.
func statedPause(header http.Header, now time.Time) (pause time.Duration, isStated bool) {
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		now = sent
	}
	take := func(name string, since int64) {
		if seconds, err := strconv.ParseInt(header.Get(name), 10, 64); err == nil {
			pause = max(pause, time.Duration(seconds-since)*time.Second)
			isStated = true
		}
	}
	take("Retry-After", 0)
	for limit, since := range map[string]int64{"X-RateLimit": now.Unix(), "RateLimit": 0, "RateLimit-User": 0} {
		if header.Get(limit+"-Remaining") == "0" {
			take(limit+"-Reset", since)
		}
	}
	return pause, isStated
}
