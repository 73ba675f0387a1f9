package solver

import (
	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// term evaluates an expression of the table.
func (m *Machine) term(t *stdlib.Term, in *invocation) *value {
	m.steps++
	switch t.Form {
	case stdlib.Argument:
		return in.argument(t.Arg)
	case stdlib.Literal:
		return text(t.Text)
	case stdlib.Field:
		return m.fieldOf(m.term(&t.Args[0], in), t.Text, true)
	case stdlib.Invoke:
		args := m.terms(t.Args, in)
		return m.invoke(args[0], t.Text, nil, args[1:], nil)
	case stdlib.Object:
		names, values := make([]string, len(t.Args)), make([]*value, len(t.Args))
		for i := range t.Args {
			names[i], values[i] = t.Args[i].Text, m.term(&t.Args[i].Args[0], in)
		}
		rest := zero
		if t.Text == "partial" {
			rest = vague
		}
		return m.object(2+len(t.Text)+len(t.Args), rest, names, values)
	default:
		return m.verb(t, in)
	}
}

func (m *Machine) terms(terms []stdlib.Term, in *invocation) []*value {
	values := make([]*value, len(terms))
	for i := range terms {
		values[i] = m.term(&terms[i], in)
	}
	return values
}

// object makes a struct of the standard library, whose other fields hold rest.
func (m *Machine) object(part int, rest *value, names []string, values []*value) *value {
	c := m.allocate(m.site, part)
	for i, name := range names {
		m.store(m.kid(c, name), values[i], true)
	}
	m.set(c, join(c.val, rest))
	return c.pointer()
}

// verb sees to the verbs that do not evaluate all their arguments, and hands on the rest.
func (m *Machine) verb(t *stdlib.Term, in *invocation) *value {
	switch t.Text {
	case "maybe":
		if m.likely {
			return nil
		}
		return joined(m.terms(t.Args, in))
	case "when":
		if holds := truthOf(m.term(&t.Args[0], in)); holds.yes && (!m.likely || !holds.vague) {
			m.term(&t.Args[1], in)
		}
	case "or":
		return orElse(m.term(&t.Args[0], in), func() *value { return m.term(&t.Args[1], in) })
	case "callbacks":
		m.callbacks(in)
	case "store":
		target := &t.Args[0]
		cells := m.term(&target.Args[0], in)
		if target.Form == stdlib.Field {
			cells = m.within(cells, func(c *cell) *cell { return m.kid(c, target.Text) })
		}
		m.assign(place{cells, true}, m.term(&t.Args[1], in))
	default:
		args := m.terms(t.Args, in)
		if m.callee = in.fn; m.through != nil && t.Text == "roundtrip" {
			m.callee = m.through
		}
		for _, verbs := range [...]func(string, []*value) (*value, bool){m.effectVerb, m.textVerb, m.objectVerb, m.controlVerb} {
			if v, ok := verbs(t.Text, args); ok {
				return v
			}
		}
		panic("effects table: unknown verb " + t.Text)
	}
	return nil
}

func (m *Machine) effectVerb(verb string, args []*value) (v *value, ok bool) {
	switch verb {
	case "does":
		m.record(Kind(args[0].text), patterns(joined(args[1:]))[0])
	case "read":
		m.touch(stdlib.Read, args[0])
	case "write":
		m.touch(stdlib.Write, args[0])
	case "open":
		m.open(args[0], args[1])
	case "search":
		m.search(args[0], len(args) > 1)
	case "exec":
		m.record(stdlib.Exec, programName(patterns(args[0])[0]))
	case "getenv":
		v = m.getenv(args[0])
	case "setenv":
		m.setenv(args[0], args[1])
	case "chdir":
		m.store(&m.directory, m.absolute(args[0]), true)
	case "sleep":
		m.sleep(args[0])
	case "dial", "listen":
		m.connect(args[0], args[1], verb == "listen")
	case "lookup":
		m.lookup(args[0])
	case "send":
		v = m.request(args[0], args[1])
	case "roundtrip":
		m.roundTrip(args[0], args[1])
	case "database":
		m.database(args[0], args[1])
	default:
		return nil, false
	}
	return v, true
}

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
		m.assign(place{cells: m.within(args[0], func(c *cell) *cell { return m.kid(c, anyKey) })}, args[1])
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
		m.assign(place{cells: m.within(args[0], func(c *cell) *cell { return m.kid(c, "kept") })}, args[1])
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

func (m *Machine) controlVerb(verb string, args []*value) (v *value, ok bool) {
	switch verb {
	case "call":
		v = m.apply(args[0], args[1:], nil)
	case "methods":
		m.callMethods(args[0])
	case "once":
		m.once(args[0], args[1])
	case "skip", "stop":
		m.stopped = m.likely
	case "parallel":
		m.parallel = true
	case "cleanup":
		m.cleanUp(args[0], args[1:])
	case "subtest":
		m.subtest(args[0])
	case "bubble":
		m.bubbles++
		m.subtest(args[0])
		m.bubbles--
	case "tests", "suite":
		if run := m.onRun[verb]; run != nil {
			run(joined(args))
		}
	case "entry":
		if m.frame.inTest() {
			m.remember(Position{m.frame.fn.code.File, m.site.Line, m.site.Col}, args[0])
		}
	case "serve":
		m.serve(args[0])
	case "handle":
		m.handle(args[0], args[1], args[2])
	case "route":
		m.assign(place{cells: m.within(args[0], func(c *cell) *cell { return m.kid(c, keyOf(args[1])) })}, args[2])
	case "routed":
		v = m.routed(args[0], args[1])
	default:
		return nil, false
	}
	return v, true
}

func (m *Machine) once(once, f *value) {
	if !m.likely || truthOf(m.fieldOf(once, "done", true)).no {
		m.assign(place{m.within(once, func(c *cell) *cell { return m.kid(c, "done") }), true}, yes)
		m.apply(f, nil, nil)
	}
}

func (m *Machine) cleanUp(f *value, args []*value) {
	if len(args) == 1 && args[0] != nil && args[0].kind == isTuple {
		args = args[0].parts
	}
	if !m.likely {
		m.apply(f, args, nil)
		return
	}
	m.spoil(m.frame, nil)
	site := *m.site
	site.Shape = nil
	m.cleanups = append(m.cleanups, call{m.frame, &site, m.doubt, f, args})
}

// subtest gives each function its share of work afresh.
func (m *Machine) subtest(f *value) {
	if m.likely {
		m.scopes++
		m.scope = m.scopes
	}
	m.scoped(func() { m.apply(f, []*value{some}, nil) })
}
