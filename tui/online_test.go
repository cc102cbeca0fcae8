package tui

import (
	"context"

	"plumbline/model/review"
)

// These reach no service; the tests of the real program drive the keys that call them.

func (m *memory) Share(context.Context, ShareRequest) (Shared, error) { return Shared{}, nil }

func (m *memory) Fetch(context.Context) (string, error) { return "", nil }

func (m *memory) FileIssue(context.Context, string, review.Note, bool) (string, error) {
	return "", nil
}
