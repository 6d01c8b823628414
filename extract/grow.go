package extract

import "slices"

// push is append for lists of large items, which append grows by only a
// quarter at a time and so allocates five times over.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, max(len(list), 1))
	}
	return append(list, item)
}
