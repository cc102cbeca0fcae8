package model

import (
	"cmp"
	"slices"
)

// These helpers are for any list. None of them changes the list that it is given.

// Where returns the items that pass a test.
func Where[T any](items []T, test func(T) bool) []T {
	return Without(items, func(item T) bool { return !test(item) })
}

// Without returns the items that do not pass a test.
func Without[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), test)
}

// Count counts the items that pass a test.
func Count[T any](items []T, test func(T) bool) int {
	count := 0
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// SortedSet returns each item once, in ascending order.
func SortedSet[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// FirstOfEach returns the first item that has each key.
func FirstOfEach[T any, K comparable](items []T, keyOf func(T) K) []T {
	var first []T
	seen := map[K]bool{}
	for _, item := range items {
		if key := keyOf(item); !seen[key] {
			seen[key] = true
			first = append(first, item)
		}
	}
	return first
}

// GroupBy gathers the items that have one key, in the order in which the keys first appear.
func GroupBy[T any, K comparable](items []T, keyOf func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		place, seen := places[key]
		if !seen {
			place = len(groups)
			places[key] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}
