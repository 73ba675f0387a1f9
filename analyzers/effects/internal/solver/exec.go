package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/summary"
)

func (m *Machine) exec(n *summary.Node) exit {
	switch n.Op {
	case summary.Nothing, summary.Label:
	case summary.Block:
		return m.block(n.Kids)
	case summary.Assign:
		m.assignment(n)
	case summary.Put:
		m.send(n)
	case summary.Delete:
		m.delete(m.eval(&n.Kids[0]), m.eval(&n.Kids[1]))
	case summary.If:
		return m.conditional(n)
	case summary.Choice:
		return m.fork(len(n.Kids), len(n.Kids) > 1, func(i int) exit { return m.exec(&n.Kids[i]) })
	case summary.Loop:
		return m.loop(n)
	case summary.Range:
		return m.rangeOver(n)
	case summary.Target:
		doubt := m.doubt
		e := m.exec(&n.Kids[0])
		if m.frame.arrived(n.N) {
			m.doubt = doubt
			return onward
		}
		return e
	case summary.Jump:
		m.frame.leaves++
		m.frame.jumps = append(m.frame.jumps, n.N)
		if n.Flag && !m.likely && m.changes > m.frame.changes {
			m.spoil(m.frame, nil) // It may lead backwards.
		}
		return jumped
	case summary.Return:
		return m.leave(n)
	case summary.Defer:
		m.frame.deferred = append(m.frame.deferred, m.prepare(&n.Kids[0]))
	case summary.Go:
		m.spawn(m.prepare(&n.Kids[0]))
	case summary.Panic:
		if v := m.eval(&n.Kids[0]); m.frame.inTest() && m.likely {
			m.panicking.val = join(m.panicking.val, v)
			m.changed(&m.panicking)
		}
		return failed
	default:
		m.stopped = false
		if m.eval(n); m.stopped {
			m.stopped = false
			return failed
		}
	}
	return onward
}

func (m *Machine) block(statements []summary.Node) exit {
	if m.exhausted() {
		return jumped
	}
	e := onward
	for i := range statements {
		if s := &statements[i]; s.Op == summary.Label && m.frame.arrived(s.N) {
			e = onward
		} else if e == onward {
			e = m.exec(s)
		}
	}
	return e
}

// arrived reports whether a jump to a target was made, and forgets it.
func (f *frame) arrived(target int64) bool {
	before := len(f.jumps)
	f.jumps = slices.DeleteFunc(f.jumps, func(t int64) bool { return t == target })
	return len(f.jumps) < before
}

func (m *Machine) assignment(n *summary.Node) {
	places, sources := n.Kids[:n.N], n.Kids[n.N:]
	var buffer [4]*value
	values := m.values(buffer[:0], sources, len(places))
	for i, v := range values {
		m.assignTo(&places[i], v)
	}
}

// values evaluates one node for each value, or one for all.
func (m *Machine) values(values []*value, sources []summary.Node, count int) []*value {
	if len(sources) == 1 && count > 1 {
		all := m.eval(&sources[0])
		for i := range count {
			values = append(values, all.result(i))
		}
		return values
	}
	for i := range sources {
		values = append(values, m.eval(&sources[i]))
	}
	return values
}

func (m *Machine) assignTo(n *summary.Node, v *value) {
	if v == nil && m.likely {
		v = vague
	}
	if n.Op != summary.Var {
		m.assign(m.place(n), v)
		return
	}
	// A function's own loops see to its own variables.
	c := m.variable(n)
	if n.Up == 0 && len(c.readers) == 1 && c.readers[0] == m.frame {
		c.readers = c.readers[:0]
	}
	m.store(c, v, true)
}

func (m *Machine) conditional(n *summary.Node) exit {
	cond := m.eval(&n.Kids[0])
	if cond.isAmbient() {
		m.sawAmbient = true
		m.gated = m.gated || n.Flag
	}
	t := truthOf(cond)
	switch {
	case !t.no:
		return m.exec(&n.Kids[1])
	case !t.yes:
		return m.exec(&n.Kids[2])
	}
	t.vague = t.vague && !m.presenceCheck(&n.Kids[0])
	var exits [2]exit
	e := m.fork(2, t.vague, func(i int) exit {
		if m.likely {
			m.narrow(&n.Kids[0], i == 0)
		}
		exits[i] = m.exec(&n.Kids[1+i])
		return exits[i]
	})
	if t.vague && exits[0] != exits[1] && max(exits[0], exits[1]) == jumped {
		m.doubt++ // What follows is the other arm.
	}
	return e
}

// optionally runs something that happens if a condition holds.
func (m *Machine) optionally(t truth, run func() exit) exit {
	switch {
	case !t.yes:
		return onward
	case !t.no:
		return run()
	}
	return m.fork(2, false, func(i int) exit {
		if i == 0 {
			return run()
		}
		return onward
	})
}

func (m *Machine) leave(n *summary.Node) exit {
	f := m.frame
	f.leaves++
	results := f.vars[f.fn.code.Params:][:f.fn.code.Results]
	var buffer [4]*value
	values := m.values(buffer[:0], n.Kids, len(results))
	for i := range results {
		if len(n.Kids) == 0 {
			values = append(values, m.load(&results[i]))
		} else if len(f.deferred) > 0 && i < len(values) {
			m.store(&results[i], values[i], true)
		}
	}
	into, e := &f.results, jumped
	if m.likely && n.Flag && !truthOf(values[len(values)-1]).no {
		// A failure that the test's values do not lead to is taken not to happen.
		if into, e = &f.failures, failed; m.doubt == f.doubt {
			f.errors = join(f.errors, values[len(values)-1])
		}
	}
	if *into == nil {
		*into = slices.Clone(values)
	}
	for i, v := range values[:min(len(values), len(*into))] {
		(*into)[i] = join((*into)[i], v)
	}
	return e
}

func (m *Machine) delete(maps, key *value) {
	if name := keyOf(key); name != anyKey && maps.size() == 1 && maps.cell != nil && maps.cell.find(name) != nil {
		m.store(maps.cell.find(name), nil, true)
	}
}
