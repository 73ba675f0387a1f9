package solver

import (
	"slices"
	"strings"

	"testlint/analyzers/effects/internal/summary"
)

func boxed(v *value, typ *summary.Ref) *value {
	if v == nil {
		v = vague
	}
	return v.mapped(func(a *value) *value { return a.typed(typ) })
}

func (m *Machine) assert(n *summary.Node) *value {
	var all *value
	var t truth
	for a := range m.eval(&n.Kids[0]).atoms() {
		holds := m.hasType(a, n)
		if t = t.or(holds); holds.yes && n.N != summary.OnlyOK {
			if n.Ref != nil {
				a = a.typed(nil)
			}
			all = join(all, a)
		}
	}
	if t == (truth{}) {
		t = unknown
	}
	switch n.N {
	case summary.OnlyOK:
		return t.value()
	case 1:
		if t.no && (all == nil || !m.likely) {
			all = join(all, zero)
		}
		return tuple(all, t.value())
	}
	return all
}

func (m *Machine) hasType(a *value, n *summary.Node) truth {
	switch {
	case a.typ == nil && a.kind == isZero && m.likely:
		return never
	case a.typ == nil || n.Flag:
		return unknown
	case n.Ref != nil && !sameType(a.typ, n.Ref):
		return never
	case n.Ref != nil && (n.Ref.Exact() || m.likely && n.Ref.Package != ""):
		return always
	case n.Ref != nil:
		return unknown
	}
	for name := range strings.FieldsSeq(n.Text) {
		switch fn := m.method(a.typ, name); {
		case fn == nil:
			return never
		case fn.code == nil:
			return unknown
		}
	}
	if m.likely {
		return always
	}
	return unknown // Signatures are not compared.
}

// invoke calls a method of an interface value. Declared is the interface's own method, if that is known.
func (m *Machine) invoke(receivers *value, name string, declared *function, args []*value, shape *summary.Shape) *value {
	return m.anyOf(receivers, func(a *value) *value {
		typ := a.typ
		if typ == nil && a.cell != nil && a.cell.extra.typ != nil { // Generic code makes no conversion.
			if typ = a.cell.extra.typ; a.kind == isPointer {
				typ = summary.NewRef(typ.Package, "*"+typ.Name)
			}
		}
		switch {
		case typ != nil:
			return m.dispatch(a.typed(nil), typ, name, args, shape)
		case a.kind == isZero:
			return nil
		case declared != nil && declared.entry != nil && a.kind != isLost:
			return m.call(declared, nil, []*value{a}, args, shape)
		case name == "Error" || name == "String":
			return m.results(shape, nil, true)
		case a.kind > isHolder || a.kind >= isPointer && a.kind <= isFunc && declared != nil:
			return m.unseen(lost, args, shape)
		}
		return m.unseen(a, args, shape)
	})
}

func (m *Machine) dispatch(receiver *value, typ *summary.Ref, name string, args []*value, shape *summary.Shape) *value {
	fn := m.method(typ, name)
	switch {
	case fn == nil:
		return nil
	case fn.code == nil:
	case fn.code.Is(summary.Promoted):
		return m.promoted(fn, receiver, typ, args, shape)
	case typ.Pointer() && !fn.code.Is(summary.PointerReceiver):
		receiver = m.deref(receiver)
	}
	return m.call(fn, nil, []*value{receiver}, args, shape)
}

// promoted calls the method of an embedded field, unless that has led back to the same struct.
func (m *Machine) promoted(fn *function, receiver *value, typ *summary.Ref, args []*value, shape *summary.Shape) *value {
	step := promotion{fn, receiver.cell}
	if slices.Contains(m.promotions, step) {
		return nil
	}
	m.promotions = append(m.promotions, step)
	defer func() { m.promotions = m.promotions[:len(m.promotions)-1] }()
	if !typ.Pointer() {
		c := m.allocate(fn.unit.Body(fn.code), 0)
		m.store(c, receiver, true)
		receiver = c.pointer()
	}
	return m.apply(m.enter(fn, nil, []*value{receiver}), args, shape)
}

type promotion struct {
	fn       *function
	receiver *cell
}
