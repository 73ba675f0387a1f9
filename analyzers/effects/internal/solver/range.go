package solver

import "testlint/analyzers/effects/internal/summary"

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

	keys, elements := m.each(over)
	if len(elements) == 0 && n.Flag {
		elements = []*value{vague}
	}
	if len(elements) == 0 {
		return onward
	}
	if keys == nil {
		keys = vague
	}
	if !m.likely {
		m.repeat(func() bool { return round(join(keys, vague), m.elements(over)) == onward })
		return onward
	}

	// Elements that are known are there. Of any others there may be none.
	sure := always
	if over.size() > 1 || joined(elements).untracked() {
		sure = unknown
	}
	_, numbered := m.ordered(over)
	return m.optionally(sure, func() exit {
		budget := m.steps + stepsPerLoop
		if m.frame.inTest() {
			budget = m.steps + stepsPerTable
		}
		for i, element := range elements {
			if m.steps > budget {
				return round(keys, joined(elements[i:]))
			}
			key := keys
			if numbered {
				key = integer(int64(i))
			}
			for a := range element.alternatives() {
				if e := round(key, a); e != onward && numbered && !m.frame.inTest() {
					return e
				}
			}
		}
		return onward
	})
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
		m.optionally(always, func() exit { return round(args[len(args)-2], args[len(args)-1]) })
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
