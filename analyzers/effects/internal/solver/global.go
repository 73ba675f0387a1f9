package solver

import (
	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// global returns a package variable. Its first use runs its
// initialiser and its package's init functions, for their stores alone.
func (m *Machine) global(ref *summary.Ref) *cell {
	c := m.variables[ref]
	if c == nil {
		if c = m.globals[name{ref.Package, ref.Local}]; c == nil {
			c = m.newGlobal(ref)
		}
		m.variables[ref] = c
	}
	return c
}

func (m *Machine) newGlobal(ref *summary.Ref) *cell {
	c := &cell{val: zero, born: forever}
	m.globals[name{ref.Package, ref.Local}] = c
	if stdlib.Covers(ref.Package, m.Module) {
		m.beforehand(func() { c.val = m.libraryVariable(ref) })
		return c
	}
	u := m.unit(ref.Package)
	if u == nil {
		c.val = lost
		return c
	}
	if code := u.Initialiser(ref.Local); code != nil {
		c.val = nil
		m.initialise(u, code)
	}
	if m.start(u); u.incomplete && !m.likely {
		m.beforehand(func() { m.fillCell(c, lost, deepest) })
	}
	return c
}

// libraryVariable may be a function, as Ginkgo's Context is.
func (m *Machine) libraryVariable(ref *summary.Ref) *value {
	if !stdlib.Standard(ref.Package) {
		return &m.link(ref).value
	}
	if entry := stdlib.Lookup(ref.Package, ref.Local); entry != nil && len(entry.Steps) == 0 && len(entry.Results) > 0 {
		return m.term(&entry.Results[0], &invocation{})
	}
	return some
}

// start runs a package's init functions.
func (m *Machine) start(u *unit) {
	if u == nil || u.started {
		return
	}
	u.started = true
	for _, path := range u.Plugins {
		if stdlib.Within(path, m.Module) || !m.likely {
			m.start(m.unit(path))
		}
	}
	for _, i := range u.Inits {
		if !u.incomplete || u.Module == m.Module {
			m.initialise(u, &u.Funcs[i])
		}
	}
}

func (m *Machine) initialise(u *unit, code *summary.Func) {
	fn := m.functionOf(u, code)
	if fn.initialised {
		return
	}
	fn.initialised = true
	m.beforehand(func() {
		if u.Module != m.Module {
			m.limit = stepsPerLibrary
		}
		m.converge(func() { m.enter(fn, nil, nil) })
		u.incomplete = u.incomplete || m.exhausted()
		if u.Path == m.Package && code.Is(summary.InTest) {
			m.setUps[positionOf(code)] = m.result()
		}
	})
}

// beforehand runs initialisation in the middle of a test, as if it had run before all tests.
func (m *Machine) beforehand(run func()) {
	outer, mark := m.session, len(m.trail)
	if outer.clock < 0 { // One initialiser needs another.
		m.past = outer.clock
	}
	m.clock, m.fence = m.past, forever
	m.begin()
	m.preparing = true
	run()
	m.past, m.session, m.trail = m.clock, outer, m.trail[:mark]
	if outer.clock < 0 {
		m.clock = m.past
	}
}
