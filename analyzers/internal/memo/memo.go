// Package memo keeps answers that many nodes of a long test or a large file share,
// so that the time of a rule grows no faster than its input.
package memo

// A Map holds the answers so far. The zero Map is ready for use, by one goroutine.
type Map[K comparable, V any] struct{ known map[K]V }

// Get returns the answer for a key, and computes it the first time.
func (m *Map[K, V]) Get(key K, compute func(K) V) V {
	answer, ok := m.known[key]
	if !ok {
		answer = compute(key)
		if m.known == nil {
			m.known = map[K]V{}
		}
		m.known[key] = answer
	}
	return answer
}
