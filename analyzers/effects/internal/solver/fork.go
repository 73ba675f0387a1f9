package solver

// An exit says how control left a statement.
type exit uint8

const (
	onward exit = iota
	jumped      // by return, break, continue or goto
	failed      // by returning an error, or by ending the test
)

// A change is a cell's earlier value on the trail, or its later one in a merge.
type change struct {
	cell *cell
	val  *value
}

// An outcome is what one arm of a fork left in a cell.
type outcome struct {
	change
	exit exit
}

// fork runs alternatives, each from the present state, and leaves the join of their states.
//
// The search for possible effects needs none of this, since there no store replaces a value.
func (m *Machine) fork(arms int, doubt bool, arm func(i int) exit) exit {
	outer, inner := m.doubt, m.doubt
	if doubt {
		inner++
	}
	defer func() { m.doubt = outer }()
	best := failed
	if !m.likely {
		for i := range arms {
			best = min(best, arm(i))
		}
		return best
	}

	fence, mark := m.raiseFence()
	first := len(m.outcomes)
	var count [failed + 1]int
	for i := range arms {
		m.doubt = inner
		e := arm(i)
		best = min(best, e)
		count[e]++
		m.stamp++
		for _, c := range m.trail[mark:] {
			if c.cell.stamp != m.stamp {
				c.cell.stamp = m.stamp
				m.outcomes = append(m.outcomes, outcome{change{c.cell, c.cell.val}, e})
			}
		}
		m.undo(mark)
	}
	m.fence = fence
	m.merge(m.outcomes[first:], best, count[best])
	m.outcomes = m.outcomes[:first]
	return best
}

// raiseFence puts all changes to the cells that exist now on the trail, from mark on, until the old fence is put back.
func (m *Machine) raiseFence() (old int32, mark int) {
	old = m.fence
	m.clock++
	m.fence = m.clock
	return old, len(m.trail)
}

func (m *Machine) undo(mark int) {
	for i := len(m.trail) - 1; i >= mark; i-- {
		c := m.trail[i]
		c.cell.val = c.val
		m.changed(c.cell)
	}
	m.trail = m.trail[:mark]
}

// merge joins outcomes. A cell keeps its old value too, unless all arms that go on replaced it.
// What an arm did before it failed is forgotten, if another arm did not fail.
func (m *Machine) merge(outcomes []outcome, best exit, goOn int) {
	type merged struct {
		change
		writers int
	}
	var buffer [8]merged
	cells := buffer[:0]
	m.stamp++
	for _, o := range outcomes {
		if o.exit == failed && best != failed {
			continue
		}
		if o.cell.stamp != m.stamp {
			o.cell.stamp, o.cell.slot = m.stamp, int32(len(cells))
			cells = append(cells, merged{change: change{cell: o.cell}})
		}
		c := &cells[o.cell.slot]
		if c.val = join(c.val, o.val); o.exit == best {
			c.writers++
		}
	}
	for _, c := range cells {
		// A test that puts in a fake only for some rows needs the real thing for none.
		if stubbed := m.frame.inTest() && c.writers > 0 && c.val.has(isBehaviour); c.writers < goOn && !stubbed {
			c.val = join(c.cell.val, c.val)
		}
		m.set(c.cell, c.val)
	}
}

func isBehaviour(a *value) bool { return a.typ != nil || a.kind == isFunc || a.kind == isMethod }

// isolated runs something and then forgets all that it changed.
func (m *Machine) isolated(run func()) {
	fence, mark := m.raiseFence()
	run()
	m.undo(mark)
	m.fence = fence
}
