package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/summary"
)

// A call has its function and arguments evaluated, and may be made later.
type call struct {
	frame *frame
	site  *summary.Node
	doubt int
	fn    *value
	args  []*value
}

func (m *Machine) prepare(n *summary.Node) call {
	c := call{frame: m.frame, site: n, doubt: m.doubt, fn: m.eval(&n.Kids[0]), args: make([]*value, len(n.Kids)-1)}
	compares := c.fn.size() == 1 && c.fn.fn != nil && c.fn.fn.compares
	for i := range c.args {
		if compares {
			c.args[i] = m.compared(&n.Kids[i+1])
		} else {
			c.args[i] = m.eval(&n.Kids[i+1])
		}
	}
	return c
}

func (m *Machine) finish(c call) *value {
	outer := m.site
	m.site = c.site
	v := m.apply(c.fn, c.args, c.site.Shape)
	m.site = outer
	return v
}

// resume makes a call that was put off, as if from where it was written.
func (m *Machine) resume(c call) {
	frame, doubt := m.frame, m.doubt
	m.frame, m.doubt = c.frame, max(c.doubt, doubt)
	m.finish(c)
	m.frame, m.doubt, m.stopped = frame, doubt, false
}

func (m *Machine) closure(n *summary.Node) *value {
	unit := m.frame.fn.unit
	v := &value{kind: isFunc, fn: m.functionOf(unit, &unit.Funcs[n.N]), env: m.frame}
	if m.preparing && m.frame.inTest() {
		m.remember(positionOf(v.fn.code), v)
	}
	return v
}

func (m *Machine) functionValue(n *summary.Node) *value {
	fn := m.link(n.Ref)
	if len(n.Kids) == 0 {
		return &fn.value
	}
	v := &value{kind: isFunc, fn: fn, parts: []*value{m.eval(&n.Kids[0])}}
	if n.Op == summary.Method {
		v.kind, v.text = isMethod, n.Text
	}
	return v
}

// anyOf joins what each of a value's atoms gives, as alternatives.
func (m *Machine) anyOf(v *value, result func(*value) *value) *value {
	if v.size() <= 1 {
		return v.mapped(result)
	}
	var all *value
	m.fork(v.size(), false, func(i int) exit {
		if v.atom(i).kind == isZero && v.atom(i).typ == nil {
			return failed
		}
		all = join(all, result(v.atom(i)))
		return onward
	})
	m.stopped = false
	return all
}

// apply calls a function value. The shape is nil if the caller is the table.
func (m *Machine) apply(fn *value, args []*value, shape *summary.Shape) *value {
	return m.anyOf(fn, func(a *value) *value {
		switch a.kind {
		case isFunc:
			return m.call(a.fn, a.env, a.parts, args, shape)
		case isMethod:
			return m.invoke(a.parts[0], a.text, a.fn, args, shape)
		case isZero:
			return nil
		case isPointer: // An iterator of the standard library.
			all := m.elements(a)
			return m.apply(joined(args), []*value{all, all}, nil)
		default:
			return m.unseen(a, args, shape)
		}
	})
}

// unseen calls code that is not known.
func (m *Machine) unseen(callee *value, args []*value, shape *summary.Shape) *value {
	if callee.kind == isLost {
		m.unknown("a function that cannot be resolved")
	}
	if m.likely {
		return m.results(shape, nil, true)
	}
	return m.opaque(nil, nil, args, shape)
}

func (m *Machine) call(fn *function, env *frame, receiver, args []*value, shape *summary.Shape) *value {
	switch {
	case fn.native != nil:
		return fn.native(args)
	case fn.overridden:
		m.callee = fn
		for _, kind := range fn.override {
			m.record(kind, "")
		}
		return m.opaque(nil, nil, args, shape)
	case fn.missing, fn.code != nil && fn.code.Is(summary.Foreign):
		m.callee = fn
		m.unknown("")
		return m.opaque(nil, nil, args, shape)
	case fn.code == nil:
		return m.opaque(fn, receiver, args, shape)
	case env == nil && m.entersLibrary(fn):
		return m.enterLibrary(fn, receiver, args, shape)
	case receiver != nil:
		args = slices.Concat(receiver, args)
	}
	return m.enter(fn, env, args)
}
