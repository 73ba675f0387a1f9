package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// Parsers, encoders and renderers are most of the code that tests run, and have no effects.
// So a call into another module that is handed none of the user's code gets only so much work.
// If it needs more, its signature stands for it from then on.
const (
	stepsPerQuietLibrary = 1_000 // nothing in its package or below has an effect
	stepsPerLibrary      = 15_000
)

func (m *Machine) entersLibrary(fn *function) bool {
	from := m.frame.fn
	return from != nil && fn.unit != from.unit && fn.unit.Module != m.Module && (fn.unit.Module != from.unit.Module || m.quiet(fn.unit.Path))
}

func (m *Machine) enterLibrary(fn *function, receiver, args []*value, shape *summary.Shape) *value {
	all := slices.Concat(receiver, args)
	heavy := m.Heavy[fn.code] && (m.likely || m.quiet(fn.unit.Path))
	if !heavy && !m.likely || m.handsOver(all) {
		return m.enter(fn, nil, all)
	}
	if !heavy {
		budget := stepsPerLibrary
		if m.quiet(fn.unit.Path) {
			budget = stepsPerQuietLibrary
		}
		escapes := m.escapes
		if result, ok := m.attempt(budget, func() *value { return m.enter(fn, nil, all) }); ok || m.exhausted() {
			return result
		}
		m.Heavy[fn.code] = m.escapes == escapes
	}
	for _, arg := range args {
		m.fill(arg.mapped(onlyPointers), vague, deepest) // It may be a decoder.
	}
	m.callbacks(&invocation{args: args, shape: shape})
	return m.results(shape, nil, false)
}

func onlyPointers(a *value) *value {
	if a.kind == isPointer && !a.cell.extra.collection {
		return a
	}
	return nil
}

// attempt runs something within a budget. If that runs out, its changes are undone.
func (m *Machine) attempt(budget int, run func() *value) (result *value, ok bool) {
	fence, mark := m.raiseFence()
	limit := m.limit
	m.limit = min(limit, m.steps+budget)
	result = run()
	if ok = !m.exhausted(); !ok {
		m.undo(mark)
	}
	m.limit, m.fence = limit, fence
	return result, ok
}

// quiet reports whether no code of a package, or of those that it calls, names an effect.
func (m *Machine) quiet(path string) bool {
	u := m.unit(path)
	if u == nil {
		return false
	}
	if u.quiet == nil {
		u.quiet = new(!u.Acts && u.Module != m.Module && !slices.ContainsFunc(u.Calls, func(p string) bool { return !m.quiet(p) }))
	}
	return *u.quiet
}

// handsOver reports whether arguments lead to a function or object that may have effects of its own.
// An argument that is itself inside an interface does not count: the signature says what is done with it.
func (m *Machine) handsOver(args []*value) bool {
	m.stamp++
	var inCell func(c *cell, depth int) bool
	inValue := func(v *value, depth int) bool {
		return v.has(func(a *value) bool {
			return depth == 0 && a.typ != nil && a.kind == isFunc || (depth > 0 || a.typ == nil) && (m.active(a) || a.cell != nil && inCell(a.cell, depth+1))
		})
	}
	inCell = func(c *cell, depth int) bool {
		if c.stamp == m.stamp || depth > deepest {
			return false
		}
		c.stamp = m.stamp
		return inValue(c.val, depth) || slices.ContainsFunc(c.kids, func(k kid) bool { return inCell(k.cell, depth+1) })
	}
	return slices.ContainsFunc(args, func(arg *value) bool { return inValue(arg, 0) })
}

func (m *Machine) active(a *value) bool {
	switch {
	case a.kind == isMethod:
		return true
	case a.kind == isFunc && a.fn.unit != nil:
		return a.fn.unit.Module == m.Module
	case a.kind == isFunc:
		return a.fn.entry.Acts()
	case a.typ == nil:
		return false
	}
	return a.typ.Package == "net/http" || stdlib.Within(a.typ.Package, m.Module)
}
