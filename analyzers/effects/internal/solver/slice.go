package solver

import (
	"strconv"

	"testlint/analyzers/effects/internal/summary"
)

func (m *Machine) list(part int, elements ...*value) *value {
	c := m.newCollection(m.site, part, integer(int64(len(elements))))
	for i, e := range elements {
		m.store(m.kid(c, strconv.Itoa(i)), e, true)
	}
	return c.pointer()
}

// ordered returns the elements of a slice, if their number and order are known.
func (m *Machine) ordered(v *value) ([]*value, bool) {
	if v == zero {
		return nil, true
	}
	if v.size() != 1 || v.cell == nil || v.cell.extra.length.size() != 1 || !isNumber(v.cell.extra.length) || v.cell.extra.length.num != int64(len(v.cell.kids)) || v.cell.find(anyKey) != nil {
		return nil, false
	}
	elements := make([]*value, len(v.cell.kids))
	for i, k := range v.cell.kids {
		elements[i] = m.load(k.cell)
	}
	return elements, m.loadOwn(v.cell) == nil
}

// longestList bounds the slices whose order is kept.
const longestList = 24

func (m *Machine) appended(n *summary.Node, a, b *value) *value {
	if head, ok := m.ordered(a); ok && m.likely {
		if tail, ok := m.ordered(b); ok && len(head)+len(tail) <= longestList {
			if len(tail) == 0 {
				return a
			}
			return m.list(0, append(head, tail...)...)
		}
	}
	length := vague
	if !truthOf(a.mapped(m.length)).no || !truthOf(b.mapped(m.length)).no {
		length = some
	}
	return m.bag(n, 0, length, join(m.elements(a), m.elements(b)))
}

func (m *Machine) slice(n *summary.Node) *value {
	base, bounds := m.eval(&n.Kids[0]), m.values(nil, n.Kids[1:], 0)
	return base.mapped(func(a *value) *value {
		low, high := bounds[0], m.length(a)
		if len(bounds) > 1 {
			high = bounds[1]
		}
		sure := low.size() == 1 && high.size() == 1 && isNumber(low) && isNumber(high) && 0 <= low.num && low.num <= high.num
		switch {
		case a.kind == isZero:
			return a
		case a.kind == isText && sure && high.num <= int64(len(known(a.text))):
			return text(a.text[low.num:high.num])
		case a.kind == isText && low == zero:
			return text(origin(a.text))
		case a.cell == nil:
			return inside(a)
		}
		if elements, ok := m.ordered(a); sure && m.likely && (low.num == high.num || ok && high.num <= int64(len(elements))) {
			view := m.newCollection(n, 0, integer(high.num-low.num))
			for i := range high.num - low.num {
				m.adopt(view, strconv.FormatInt(i, 10), a.cell.kids[low.num+i].cell)
			}
			return view.pointer()
		}
		// Stores through the result must reach the original, in which they then have no place of their own.
		view := m.bag(n, 0, vague, m.elements(a))
		if !m.likely {
			m.store(m.kid(a.cell, anyKey), m.elements(view), false)
		}
		return view
	})
}
