// Package web makes the requests to a service's API. It waits out rate limits, tries again where that is safe,
// and sends the token to the API's own host and to no other.
package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// MaxSize is the largest reply that is read.
	MaxSize = 256 << 20

	mostTries = 6
	// longestWait is the most that a rate limit is waited for. GitHub's may last an hour.
	longestWait = 5 * time.Minute
	// longestReply ends a connection that has stalled.
	longestReply = 10 * time.Minute
)

// ErrTooLarge marks a reply past MaxSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxSize>>20)

// Environment is what a client takes from its surroundings.
type Environment struct {
	Getenv func(string) string
	// Clock is nil for the real one.
	Clock Clock
	// Waiting, if set, hears of each pause that a rate limit imposes.
	Waiting func(service string, pause time.Duration)
}

// Service is an http.RoundTripper for one API, and for the storage that it redirects to. Goroutines may share it.
type Service struct {
	name  string
	api   *url.URL
	token string
	env   Environment

	mutex     sync.Mutex
	notBefore time.Time // when the rate limit ends
}

// New returns the service of that name, whose token goes only to the API's scheme, host and port.
func New(name string, api *url.URL, token string, env Environment) *Service {
	if env.Clock == nil {
		env.Clock = realClock{}
	}
	return &Service{name: name, api: api, token: token, env: env}
}

// ParseAPI reads the address of an API, which the named variable gave.
func ParseAPI(variable, address string) (*url.URL, error) {
	api, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	if err != nil || api.Host == "" || api.User != nil || api.Scheme != "https" && api.Scheme != "http" {
		return nil, fmt.Errorf("%s does not give an address such as https://HOST/PATH; mend or unset it", variable)
	}
	return api, nil
}

var transport = func() *http.Transport {
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.ResponseHeaderTimeout = time.Minute
	t.MaxIdleConnsPerHost = 16
	return t
}()

// RoundTrip implements http.RoundTripper. The reply's body has been read whole.
// A POST is sent again only after a rate limit, since after any other fault it may have been carried out.
func (s *Service) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	isAPI := request.URL.Scheme == s.api.Scheme && strings.EqualFold(request.URL.Host, s.api.Host)
	for try := 1; ; try++ {
		// A storage's address is good for a minute only, so it does not wait for the API's limit.
		if isAPI {
			if err := s.awaitLimit(ctx); err != nil {
				return nil, err
			}
		}
		reply, body, err := s.send(request, isAPI)
		limited := err == nil && isAPI && s.noteLimit(reply, body)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, ErrTooLarge):
			return nil, err
		case limited && try == mostTries:
			return nil, fmt.Errorf("%s's rate limit still holds after %d tries; run this again later", s.name, try)
		case limited:
		case err == nil && reply.StatusCode < 500 && reply.StatusCode != http.StatusTooManyRequests:
			return reply, nil
		case request.Method == http.MethodPost:
			const unsure = "%s, so the request may or may not have been carried out; run this again, which looks first"
			return nil, fmt.Errorf(unsure, fault(request, reply, err))
		case try == mostTries:
			const gaveUp = "%s, %d times running; check the network and %s's status, and run this again"
			return nil, fmt.Errorf(gaveUp, fault(request, reply, err), try, s.name)
		}
		if err := s.env.Clock.Sleep(ctx, backoff(try)); err != nil {
			return nil, err
		}
	}
}

// backoff is 0, 1, 3, 7 and 15 seconds.
func backoff(try int) time.Duration { return time.Second<<(try-1) - time.Second }

func fault(request *http.Request, reply *http.Response, err error) string {
	if err != nil {
		return fmt.Sprintf("the connection to %s failed (%v)", request.URL.Host, err)
	}
	return request.URL.Host + " answered " + reply.Status
}

func (s *Service) send(original *http.Request, withToken bool) (reply *http.Response, body []byte, err error) {
	ctx, cancel := context.WithTimeout(original.Context(), longestReply)
	defer cancel()
	request := original.Clone(ctx)
	if original.GetBody != nil {
		if request.Body, err = original.GetBody(); err != nil {
			return nil, nil, err
		}
	}
	if withToken {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	if reply, err = transport.RoundTrip(request); err != nil {
		return nil, nil, err
	}
	body, err = io.ReadAll(io.LimitReader(reply.Body, MaxSize+1))
	_ = reply.Body.Close() // it has been read
	if len(body) > MaxSize {
		return nil, nil, ErrTooLarge
	}
	if reply.StatusCode >= 400 { // a proxy's complaint may quote the request, and is shown
		body = bytes.ReplaceAll(body, []byte(s.token), []byte("TOKEN"))
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, body, err
}

// Cause strips the address from a client's error, since that of a download is itself a key to the file.
func Cause(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// Reply is the answer to a GET, whatever its status.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Get asks for an address, and follows redirects.
func (s *Service) Get(ctx context.Context, address string) (Reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Reply{}, Cause(err)
	}
	request.Header.Set("User-Agent", "plumbline")
	response, err := (&http.Client{Transport: s}).Do(request)
	if err != nil {
		return Reply{}, Cause(err)
	}
	defer func() { _ = response.Body.Close() }()
	reply := Reply{Status: response.StatusCode, Header: response.Header}
	isRefused := slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden}, reply.Status)
	if host := response.Request.URL.Host; isRefused && host != s.api.Host {
		return Reply{}, fmt.Errorf("%s keeps it on %s, which gets no token and answered %s; "+
			"check that this machine may read from there", s.name, host, response.Status)
	}
	reply.Body, err = io.ReadAll(response.Body)
	return reply, err
}

// Message is what a service says of a request that it refuses, or else what the status stands for.
func (r Reply) Message() string {
	var answer struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(r.Body, &answer) // without one, the status speaks
	return cmp.Or(answer.Message, http.StatusText(r.Status))
}
