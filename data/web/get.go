package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
)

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
