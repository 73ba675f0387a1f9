package solver

import (
	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

func (m *Machine) objectVerb(verb string, args []*value) (v *value, ok bool) {
	switch verb {
	case "nil":
		v = zero
	case "some":
		v = some
	case "vague", "any":
		v = vague
	case "lost":
		v = lost
	case "either":
		v = joined(args)
	case "likely", "setting":
		if v = args[0]; !m.likely {
			v = vague
		} else if verb == "setting" {
			v = v.madeAmbient()
		}
	case "truth":
		v = truthOf(args[0]).value().from(args[0])
	case "not":
		v = truthOf(args[0]).not().value()
	case "unless": // A test of an error fails for none.
		if v = vague; !truthOf(args[0]).yes {
			v = zero
		}
	case "list":
		v = m.list(1, args...)
	case "elements":
		v = m.elements(args[0])
	case "first", "rest":
		v = m.headOrTail(args[0], verb == "first")
	case "put":
		m.assign(place{cells: m.member(args[0], anyKey)}, args[1])
	case "table":
		v = m.newCollection(m.site, -3, nil).pointer()
	case "get":
		v = m.header(args[0], args[1])
	case "set":
		m.assign(place{m.within(args[0], func(c *cell) *cell {
			slot, _ := m.slotFor(c, args[1])
			return slot
		}), keyOf(args[1]) != anyKey}, args[2])
	case "keep":
		m.assign(place{cells: m.member(args[0], "kept")}, args[1])
	case "kept":
		v = m.fieldOf(args[0], "kept", true)
	case "pointer":
		c := m.allocate(m.site, 0)
		m.store(c, args[0], true)
		v = c.pointer()
	case "deref":
		v = m.deref(args[0])
	case "fill":
		m.filled(args)
	case "boxed":
		v = boxed(args[2], summary.NewRef(args[0].text, args[1].text))
	case "global":
		v = m.load(m.global(summary.NewRef(args[0].text, args[1].text)))
	case "hold", "held", "part", "exactly", "constant":
		v = m.holderVerb(verb, args[0])
	default:
		return nil, false
	}
	return v, true
}

func (m *Machine) headOrTail(list *value, head bool) *value {
	elements, ok := m.ordered(list)
	switch {
	case !ok || len(elements) == 0:
		return m.elements(list)
	case head:
		return elements[0]
	}
	return tuple(elements[1:]...)
}

func (m *Machine) filled(args []*value) {
	with := vague
	if len(args) > 1 && !m.likely {
		with = args[1]
	}
	m.fill(args[0], with, deepest)
}

// holderVerb sees to contexts and reflect.Values, which hold a value without being it.
func (m *Machine) holderVerb(verb string, v *value) *value {
	if verb == "constant" {
		return &value{kind: isFunc, fn: identity, parts: []*value{v}}
	}
	return v.mapped(func(a *value) *value {
		switch {
		case verb == "hold" && a.kind == isHolder:
			return a // Nesting them would never end.
		case verb == "hold":
			return &value{kind: isHolder, parts: []*value{a}}
		case verb == "part" && a.kind == isHolder:
			return &value{kind: isHolder, num: 1, parts: a.parts}
		case verb == "part":
			return vague
		case a.kind == isHolder && (verb == "held" || a.num == 0):
			return a.parts[0]
		case verb == "held" && a.kind == isSome:
			return nil
		case m.likely:
			return vague
		}
		return lost
	})
}

var identity = &function{entry: &stdlib.Entry{Results: []stdlib.Term{{Form: stdlib.Argument}}}}
