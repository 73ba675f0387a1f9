package solver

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
	case "integration":
		m.gated = true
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
		m.assign(place{m.member(once, "done"), true}, yes)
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
