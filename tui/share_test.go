package tui

import "context"

func (m *memory) Share(context.Context, ShareRequest) (Shared, error) { return Shared{}, nil }
