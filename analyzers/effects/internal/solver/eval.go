package solver

import (
	"go/token"

	"testlint/analyzers/effects/internal/summary"
)

func (m *Machine) eval(n *summary.Node) *value {
	m.steps++
	switch n.Op {
	case summary.Zero:
		return zero
	case summary.Some:
		return some
	case summary.Lost:
		return lost
	case summary.Int:
		return integer(n.N)
	case summary.String:
		if m.frame.inTest() {
			m.mention(n.Text)
		}
		return m.compared(n)
	case summary.Var:
		return m.load(m.variable(n))
	case summary.Global:
		return m.load(m.global(n.Ref))
	case summary.Field:
		return m.fieldOf(m.eval(&n.Kids[0]), n.Text, n.Flag)
	case summary.Index:
		return m.index(n)
	case summary.Deref:
		return m.deref(m.eval(&n.Kids[0]))
	case summary.Address:
		return m.place(&n.Kids[0]).cells
	case summary.Record:
		return m.literal(n)
	case summary.Collection:
		return m.collection(n)
	case summary.Closure:
		return m.closure(n)
	case summary.Function, summary.Method:
		return m.functionValue(n)
	case summary.Box:
		if n.Text != "" {
			m.mention(n.Text)
		}
		return boxed(m.eval(&n.Kids[0]), n.Ref)
	case summary.Assert:
		return m.assert(n)
	case summary.Call:
		return m.finish(m.prepare(n))
	case summary.Results:
		return m.results(n.Shape, nil, false)
	case summary.Receive:
		return m.receive(n)
	case summary.Sequence:
		for i := range len(n.Kids) - 1 {
			m.exec(&n.Kids[i])
		}
		return m.eval(&n.Kids[len(n.Kids)-1])
	default:
		return m.operation(n)
	}
}

func (m *Machine) operation(n *summary.Node) *value {
	switch n.Op {
	case summary.Not:
		v := m.eval(&n.Kids[0])
		return truthOf(v).not().value().from(v)
	case summary.And, summary.Or:
		return m.logical(n)
	case summary.Compare:
		return m.compare(token.Token(n.N), m.compared(&n.Kids[0]), m.compared(&n.Kids[1]))
	case summary.Concat:
		return concat(m.eval(&n.Kids[0]), m.eval(&n.Kids[1]))
	case summary.Arithmetic:
		return arithmetic(token.Token(n.N), m.eval(&n.Kids[0]), m.eval(&n.Kids[1]))
	case summary.Len:
		v := m.eval(&n.Kids[0])
		return v.mapped(m.length).from(v)
	case summary.Append:
		return m.appended(n, m.eval(&n.Kids[0]), m.eval(&n.Kids[1]))
	case summary.Slice:
		return m.slice(n)
	case summary.Recover:
		if m.likely {
			return join(m.load(&m.panicking), zero)
		}
		return lost
	default:
	}
	return vague
}

func isNumber(a *value) bool { return a.kind == isZero || a.kind == isInt }

func arithmetic(op token.Token, a, b *value) *value {
	if a.size() != 1 || b.size() != 1 {
		return vague
	}
	switch {
	case isNumber(a) && isNumber(b):
		return integer(compute(op, a.num, b.num))
	case op == token.MUL && (a.kind == isZero || b.kind == isZero):
		return zero
	}
	return vague
}

func compute(op token.Token, a, b int64) int64 {
	switch op {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	case token.OR:
		return a | b
	default:
		return a & b
	}
}

func (m *Machine) logical(n *summary.Node) *value {
	flip := func(t truth) truth { // Or is And with all sides negated.
		if n.Op == summary.Or {
			return t.not()
		}
		return t
	}
	x := m.eval(&n.Kids[0])
	left := flip(truthOf(x))
	if !left.yes {
		return x
	}
	y := m.eval(&n.Kids[1])
	right := flip(truthOf(y))
	if right.yes {
		right.no, right.vague = right.no || left.no, right.vague || left.vague
	}
	return flip(right).value().from(x, y)
}

func (m *Machine) variable(n *summary.Node) *cell {
	f := m.frame
	for range n.Up {
		f = f.env
	}
	return &f.vars[n.N]
}

func (m *Machine) fieldOf(base *value, name string, indirect bool) *value {
	return base.mapped(func(a *value) *value {
		switch {
		case a.cell != nil:
			return m.field(a.cell, name)
		case a.kind == isZero && indirect:
			return nil
		}
		return inside(a)
	})
}

func (m *Machine) deref(v *value) *value {
	return v.mapped(func(a *value) *value {
		switch a.kind {
		case isPointer:
			return m.load(a.cell)
		case isZero:
			return nil
		case isText: // It stands for an object of the standard library.
			return a
		default:
			return inside(a)
		}
	})
}

func (m *Machine) index(n *summary.Node) *value {
	base, key := m.eval(&n.Kids[0]), m.eval(&n.Kids[1])
	if key == nil {
		key = vague
	}
	var all, found *value
	for a := range base.atoms() {
		switch {
		case a.cell != nil:
			v, ok := m.element(a.cell, key, n.Flag)
			all, found = join(all, v), join(found, ok)
		case a.kind == isZero && !n.Flag:
		case a.kind == isText && key.size() == 1 && isNumber(key) && 0 <= key.num && key.num < int64(len(known(a.text))):
			all = join(all, integer(int64(a.text[key.num])))
		default:
			all, found = join(all, inside(a)), join(found, inside(a))
		}
	}
	if n.N == 1 {
		return tuple(all, found)
	}
	return all
}

func (m *Machine) literal(n *summary.Node) *value {
	c := m.allocate(n, 0)
	for i := range n.Kids {
		entry := &n.Kids[i]
		v := m.eval(&entry.Kids[0])
		m.store(m.kid(c, entry.Text), v, true)
	}
	m.set(c, join(c.val, zero))
	c.more().typ = n.Ref
	if n.Flag {
		return c.pointer()
	}
	return c.record()
}
