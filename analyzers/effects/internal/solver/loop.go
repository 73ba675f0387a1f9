package solver

import "testlint/analyzers/effects/internal/summary"

// A loop is followed round by round for this many rounds, and this much work.
const (
	mostRounds     = 16
	stepsPerRounds = 10_000
)

func (m *Machine) loop(n *summary.Node) exit {
	body := func() exit {
		e := m.exec(&n.Kids[1])
		if e == onward {
			m.exec(&n.Kids[2])
		}
		return e
	}
	if !m.likely {
		m.repeat(func() bool { return truthOf(m.eval(&n.Kids[0])).yes && body() == onward })
		return onward
	}

	// While the condition is decided and nothing may have left the loop, it runs as it really would.
	budget, endless := m.steps+stepsPerRounds, n.Kids[0].Op == summary.Int
	if endless {
		m.endless++
		defer func() { m.endless-- }()
	}
	for round := 0; ; round++ {
		t, leaves, changes := truthOf(m.eval(&n.Kids[0])), m.frame.leaves, m.changes
		if !t.yes {
			return onward
		}
		if t.no || m.steps > budget || round == mostRounds {
			m.roughly(func() { m.optionally(unknown, body) })
			return onward
		}
		if e := body(); e != onward {
			return e
		}
		if endless && (m.frame.leaves > leaves || m.changes == changes) {
			budget = 0
		}
	}
}

// repeat runs a loop's body until it changes nothing.
func (m *Machine) repeat(round func() (again bool)) {
	for changes := -1; changes != m.changes && !m.exhausted(); {
		if changes = m.changes; !round() {
			return
		}
	}
}

// roughly runs a round that stands for any number of them, so what it counts is not known.
func (m *Machine) roughly(round func()) {
	fence, mark := m.raiseFence()
	round()
	m.fence = fence
	for _, c := range m.trail[mark:] {
		if c.cell.val.has(func(a *value) bool { return a.kind == isInt && a.typ == nil }) && !same(c.cell.val, yes) {
			m.set(c.cell, vague)
		}
	}
}
