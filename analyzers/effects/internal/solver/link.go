package solver

import (
	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// A unit is a package whose summary the machine has asked for.
type unit struct {
	*summary.Package
	incomplete bool // one of them ran out of steps
	quiet      *bool
	started    bool // its init functions have run
}

// A function is what a name or a literal is linked to.
type function struct {
	value value // itself
	ref   *summary.Ref

	unit *unit
	code *summary.Func

	entry      *stdlib.Entry // without code; if it is nil too, the signature stands for the function
	compares   bool          // its constant arguments are only compared with
	missing    bool          // it should have code, and none was found
	overridden bool          // by the settings, with these effects
	override   []Kind
	native     func(args []*value) *value

	costly      bool // a glance at it ran out of steps
	initialised bool // if it is an initialiser
	usage
}

// usage is the work that a function has taken in the present test or subtest.
type usage struct {
	epoch  int32
	active int
	runs   int
	steps  int
	frames []*frame
}

type name struct{ pkg, local string }

// unit returns nil if there is no summary.
func (m *Machine) unit(path string) *unit {
	u, ok := m.units[path]
	if !ok {
		if pkg := m.Summary(path); pkg != nil {
			u = &unit{Package: pkg}
		}
		m.units[path] = u
	}
	return u
}

func (m *Machine) functionOf(u *unit, code *summary.Func) *function {
	fn := m.functions[code]
	if fn == nil {
		fn = &function{unit: u, code: code}
		m.functions[code] = fn
	}
	return fn
}

func (m *Machine) link(ref *summary.Ref) *function {
	fn := m.linked[ref]
	if fn == nil {
		fn = m.named(ref)
		m.linked[ref] = fn
	}
	return fn
}

func (m *Machine) named(ref *summary.Ref) *function {
	key := name{ref.Package, ref.Local}
	fn := m.names[key]
	if fn != nil {
		return fn
	}
	fn = &function{}
	switch fn.override, fn.overridden = m.Override(ref.Package + "." + ref.Local); {
	case fn.overridden:
	case stdlib.Covers(ref.Package, m.Module):
		fn.entry = stdlib.Lookup(ref.Package, ref.Local)
		fn.compares = fn.entry.Has("hasPrefix") || fn.entry.Has("hasSuffix") || fn.entry.Has("contains") || fn.entry.Has("equal")
	case m.unit(ref.Package) == nil || m.unit(ref.Package).Func(ref.Local) == nil:
		fn.missing = true
	default:
		fn = m.functionOf(m.unit(ref.Package), m.unit(ref.Package).Func(ref.Local))
	}
	fn.ref, fn.value = ref, value{kind: isFunc, fn: fn}
	m.names[key] = fn
	return fn
}

type selector struct {
	typ  *summary.Ref
	name string
}

// method returns nil if a type is known to have no method of that name.
func (m *Machine) method(typ *summary.Ref, method string) *function {
	fn, ok := m.methods[selector{typ, method}]
	if ok || typ.Package == "" {
		return fn
	}
	local := typ.Local + "." + method
	if typ.Pointer() {
		local = "*" + local
	}
	if fn = m.named(summary.NewRef(typ.Package, local)); fn.missing && m.unit(typ.Package) != nil {
		fn = nil
	}
	m.methods[selector{typ, method}] = fn
	return fn
}
