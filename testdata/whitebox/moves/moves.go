// Package moves has test files that can leave it.
package moves

type Range struct{ Low, High int }

func (r Range) Width() int { return r.High - r.Low }

type Side int

const Left Side = 1

type Box[T any] struct {
	Item T
	inner
}

type inner struct{}

func (inner) Promoted() int { return 1 }

var Default = Range{1, 2}
