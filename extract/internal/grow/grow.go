// Package grow appends to long lists of large items. The built-in append grows
// those by only a quarter at a time, and so allocates five times their size.
package grow

import "slices"

// Append is append, but doubles a list that is full.
func Append[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, max(len(list), 1))
	}
	return append(list, item)
}
