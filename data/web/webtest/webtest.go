// Package webtest has what the stand-ins for the services share: a server on loopback that keeps a log and
// fails on request, a storage for artifacts, and a clock on which waiting takes no time. Only tests import it.
package webtest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Server is a server on loopback.
type Server struct {
	URL string

	mutex   sync.Mutex
	log     []string
	faults  []*fault
	latency time.Duration
}

// Fault answers a request in place of the server's own handler, which it may call.
type Fault func(w http.ResponseWriter, r *http.Request, own http.Handler)

type fault struct {
	pattern *regexp.Regexp
	left    int
	answer  Fault
}

// Always is more times than any test asks.
const Always = 1 << 30

// Serve starts a server that lasts as long as the test.
func Serve(t testing.TB, own http.Handler) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, latency := s.receive(r.Method + " " + r.URL.RequestURI())
		time.Sleep(latency)
		answer(w, r, own)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Server) receive(line string) (Fault, time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.log = append(s.log, line)
	for _, f := range s.faults {
		if f.left > 0 && f.pattern.MatchString(line) {
			f.left--
			return f.answer, s.latency
		}
	}
	return func(w http.ResponseWriter, r *http.Request, own http.Handler) { own.ServeHTTP(w, r) }, s.latency
}

// Fail answers the next few requests that match a pattern, such as "POST .*/issues", with a fault.
func (s *Server) Fail(pattern string, times int, answer Fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.faults = append(s.faults, &fault{pattern: regexp.MustCompile(pattern), left: times, answer: answer})
}

// Mend ends every fault.
func (s *Server) Mend() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.faults = nil
}

// Delay makes every request take that long, for benchmarks.
func (s *Server) Delay(latency time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.latency = latency
}

// Requests returns those so far that match a pattern, as "GET /path?query".
func (s *Server) Requests(pattern string) []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	wanted := regexp.MustCompile(pattern)
	return slices.DeleteFunc(slices.Clone(s.log), func(line string) bool { return !wanted.MatchString(line) })
}

// Status answers with a status and a message. Headers are names and values by turns.
func Status(status int, message string, headers ...string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for header := range slices.Chunk(headers, 2) {
			w.Header().Set(header[0], header[1])
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, `{"message": %q}`, message)
	}
}

// Drop carries the request out, and then drops the connection halfway through the reply.
func Drop(w http.ResponseWriter, r *http.Request, own http.Handler) {
	whole := httptest.NewRecorder()
	own.ServeHTTP(whole, r)
	w.Header().Set("Content-Length", strconv.Itoa(whole.Body.Len()+1))
	_, _ = w.Write(whole.Body.Bytes()[:whole.Body.Len()/2])
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

// Page returns the page of a list that a request asks for, at most size long, and sets the link to the next.
func Page[T any](w http.ResponseWriter, r *http.Request, all []T, size int) []T {
	query := r.URL.Query()
	asked, err := strconv.Atoi(query.Get("per_page"))
	if err != nil {
		asked = 30
	}
	size = min(size, asked)
	page, _ := strconv.Atoi(query.Get("page"))
	page = max(page, 1)
	if page*size < len(all) {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	return append([]T{}, all[min((page-1)*size, len(all)):min(page*size, len(all))]...)
}

// Signature is in the query of every address of a Storage, and must reach no message.
const Signature = "made-up-signature"

// Storage is the other host that downloads are redirected to. A token that reaches it fails the test.
type Storage struct {
	*Server
	files sync.Map
}

// NewStorage starts an empty one.
func NewStorage(t testing.TB) *Storage {
	s := &Storage{}
	s.Server = Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Errorf("a token was sent to the storage, with %s", r.URL.Path)
		}
		content, isStored := s.files.Load(r.URL.Path)
		if !isStored {
			http.NotFound(w, r)
			return
		}
		if name := r.URL.Query().Get("filename"); name != "" {
			w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name))
		}
		_, _ = w.Write(content.([]byte))
	}))
	return s
}

// Put stores a file, and returns its address.
func (s *Storage) Put(key string, content []byte) string {
	s.files.Store("/"+key, content)
	return s.URL + "/" + key + "?signature=" + Signature
}

// API is what the stand-ins for the services' APIs share. Their handlers run under its lock, one at a time.
type API struct {
	*Server
	Storage *Storage
	// PageSize is the most that a page holds.
	PageSize int

	mux   *http.ServeMux
	mutex sync.Mutex
}

// NewAPI starts one without operations.
func NewAPI(t testing.TB) *API {
	mux := http.NewServeMux()
	return &API{Server: Serve(t, mux), Storage: NewStorage(t), PageSize: 100, mux: mux}
}

// Set runs between requests. It is the only way to read or change a stand-in's fields.
func (a *API) Set(change func()) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	change()
}

// Handle serves a pattern with the status and the JSON that answer gives.
func (a *API) Handle(pattern string, answer func(http.ResponseWriter, *http.Request) (int, any)) {
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		a.Set(func() {
			w.Header().Set("Content-Type", "application/json")
			status, reply := answer(w, r)
			w.WriteHeader(status)
			if reply != nil {
				_ = json.NewEncoder(w).Encode(reply) // the client may have gone
			}
		})
	})
}

// Refuse is an answer with a message.
func Refuse(status int, message string) (int, any) {
	return status, map[string]string{"message": message}
}

// Clock is a web.Clock on which sleeping moves the time on at once.
type Clock struct {
	mutex sync.Mutex
	slept time.Duration
}

// Now implements web.Clock.
func (c *Clock) Now() time.Time { return time.Date(2026, 4, 13, 6, 0, 0, 0, time.UTC).Add(c.Slept()) }

// Sleep implements web.Clock.
func (c *Clock) Sleep(ctx context.Context, duration time.Duration) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.slept += duration
	return ctx.Err()
}

// Slept is the sum of all sleeps.
func (c *Clock) Slept() time.Duration {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.slept
}

// Getenv looks a variable up in a list of NAME=VALUE, in which the last wins.
func Getenv(variables ...string) func(string) string {
	return func(name string) string {
		for _, variable := range slices.Backward(variables) {
			if value, isIt := strings.CutPrefix(variable, name+"="); isIt {
				return value
			}
		}
		return ""
	}
}
