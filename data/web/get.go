package web

import (
	"context"
	"io"
	"net/http"
)

// Reply is the answer to a GET, whatever its status.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	// FromStorage means that a redirect led to another host, which gave this answer.
	FromStorage bool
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
	reply := Reply{
		Status:      response.StatusCode,
		Header:      response.Header,
		FromStorage: response.Request.URL.Host != s.api.Host,
	}
	reply.Body, err = io.ReadAll(response.Body)
	return reply, err
}
