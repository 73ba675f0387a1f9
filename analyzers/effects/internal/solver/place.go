package solver

import "testlint/analyzers/effects/internal/summary"

// A place is where an assignment goes.
type place struct {
	cells   *value // pointers
	certain bool   // the assignment replaces what they hold
}

func (m *Machine) place(n *summary.Node) place {
	switch n.Op {
	case summary.Nothing:
		return place{}
	case summary.Var:
		return place{m.variable(n).pointer(), true}
	case summary.Global:
		return place{m.global(n.Ref).pointer(), true}
	case summary.Deref:
		return place{m.eval(&n.Kids[0]), true}
	case summary.Field:
		base := place{certain: true}
		if n.Flag {
			base.cells = m.eval(&n.Kids[0])
		} else {
			base = m.place(&n.Kids[0])
		}
		return place{m.member(base.cells, n.Text), base.certain}
	case summary.Index:
		base, key := m.eval(&n.Kids[0]), m.compared(&n.Kids[1])
		return place{m.within(base, func(c *cell) *cell {
			slot, _ := m.slotFor(c, key)
			return slot
		}), keyOf(key) != anyKey}
	default: // The address of a value.
		v := m.eval(n)
		c := m.allocate(n, -1)
		m.store(c, v, true)
		return place{c.pointer(), true}
	}
}

// member returns pointers to one field or element of all that a value points to.
func (m *Machine) member(base *value, key string) *value {
	return m.within(base, func(c *cell) *cell { return m.kid(c, key) })
}

func (m *Machine) within(base *value, part func(*cell) *cell) *value {
	return base.mapped(func(a *value) *value {
		switch {
		case a.cell != nil:
			return part(a.cell).pointer()
		case a.kind == isZero:
			return nil
		case a.kind == isLost:
			return lost
		}
		return some
	})
}

func (m *Machine) assign(to place, v *value) {
	targets := 0
	for a := range to.cells.atoms() {
		if a.cell != nil {
			targets++
		}
	}
	// A test that assigns to one of several rows means each in its turn.
	certain := to.certain && (targets == 1 || m.frame.inTest())
	for a := range to.cells.atoms() {
		if a.cell != nil {
			m.store(a.cell, v, certain)
		} else if a.kind != isZero && !m.likely {
			m.callBack(v, nil) // What is stored out of sight may be called there.
		}
	}
}
