// Package copy is named like a builtin.
package copy

func Ints(s []int) []int { return append([]int(nil), s...) }
