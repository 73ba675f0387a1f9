package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/summary"
)

// The work that a loop may spend on taking elements one by one, before it takes the rest at once.
// One by one, a table's row or an option keeps its values apart from those of the others.
const (
	stepsPerLoop  = 2_000
	stepsPerTable = 100_000
)

func (m *Machine) rangeOver(n *summary.Node) exit {
	over := m.eval(&n.Kids[0])
	round := func(key, element *value) exit {
		m.assignTo(&n.Kids[2], key)
		m.assignTo(&n.Kids[3], element)
		return m.exec(&n.Kids[1])
	}
	isIterator := func(a *value) bool { return a.kind == isFunc || a.kind == isMethod || a.kind == isLost }
	if over.has(isIterator) {
		m.iterate(n, over, round)
		over = over.mapped(func(a *value) *value {
			if isIterator(a) && a.kind != isLost {
				return nil
			}
			return a
		})
	}
	if n.Flag {
		m.await(over)
	}

	if m.likely && over.size() == 1 && over.kind == isText && exact(over.text) && len(over.text) <= longestList {
		var letters []item
		for i, letter := range over.text {
			letters = append(letters, item{integer(int64(i)), integer(int64(letter))})
		}
		return m.unroll(letters, true, round)
	}
	items := m.each(over)
	if len(items) == 0 && (n.Flag || truthOf(over.mapped(m.length)).yes && over != nil) {
		items = []item{{vague, vague}} // They are yet to come, or make left them zero.
	}
	if len(items) == 0 {
		return onward
	}
	if !m.likely {
		m.repeat(func() bool {
			all := together(append(m.each(over), items[0]))
			return round(join(all.key, vague), all.element) == onward
		})
		return onward
	}
	if _, numbered := m.ordered(over); numbered {
		return m.unroll(items, true, round)
	}
	// Elements that are known are there. Of any others there may be none.
	sure := always
	if over.size() > 1 || !slices.ContainsFunc(items, func(it item) bool { return !it.element.untracked() }) {
		sure = unknown
	}
	return m.optionally(sure, func() exit {
		m.roughly(func() { m.unroll(items, false, round) })
		return onward
	})
}

// unroll runs a loop's body for each item, or with what is left of the budget for the rest at once.
func (m *Machine) unroll(items []item, inOrder bool, round func(key, element *value) exit) exit {
	budget := m.steps + stepsPerLoop
	if m.frame.inTest() {
		budget = m.steps + stepsPerTable
	}
	for i, it := range items {
		if m.steps > budget {
			rest := together(items[i:])
			m.roughly(func() { round(rest.key, rest.element) })
			break
		}
		for a := range it.element.alternatives() {
			if e := round(it.key, a); e != onward && inOrder && !m.frame.inTest() {
				return e
			}
		}
	}
	return onward
}

// alternatives splits a small union of functions and objects, and keeps any other whole.
func (v *value) alternatives() func(func(*value) bool) {
	if v.size() > mostConstants || v.has(func(a *value) bool { return a.kind < isPointer }) {
		return func(yield func(*value) bool) { yield(v) }
	}
	return v.atoms()
}

// iterate ranges over a function, by calling it with one that runs the loop's body.
func (m *Machine) iterate(n *summary.Node, iterator *value, round func(key, element *value) exit) {
	owner := m.frame
	yield := &function{native: func(args []*value) *value {
		caller := m.frame
		m.spoil(caller, nil) // Its result is not all that it gives.
		m.frame = owner
		args = append([]*value{vague, vague}, args...)
		round(args[len(args)-2], args[len(args)-1])
		m.frame = caller
		return yes
	}}
	if !m.likely {
		yield = m.yieldAt(n, round)
	}
	m.apply(iterator, []*value{{kind: isFunc, fn: yield}}, nil)
}

// yieldAt runs a loop's body on all that has been yielded to it, and returns the function to yield to.
func (m *Machine) yieldAt(n *summary.Node, round func(key, element *value) exit) *function {
	yielded := m.allocate(n, 0)
	if v := m.load(yielded); v != nil {
		m.repeat(func() bool { return round(v, v) == onward })
	}
	if m.yields[yielded] == nil {
		m.yields[yielded] = &function{native: func(args []*value) *value {
			m.store(yielded, join(joined(args), vague), false)
			return vague
		}}
	}
	return m.yields[yielded]
}
