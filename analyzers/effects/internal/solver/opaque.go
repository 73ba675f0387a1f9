package solver

import (
	"slices"
	"strings"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// An invocation is a call of a function that the table, or only its signature, stands for.
type invocation struct {
	fn       *function
	receiver []*value
	args     []*value
	shape    *summary.Shape
}

func (in *invocation) argument(i int) *value {
	if i < len(in.receiver) {
		return in.receiver[i]
	}
	if i -= len(in.receiver); i < len(in.args) && in.args[i] != nil {
		return in.args[i]
	}
	return vague
}

// opaque stands for a call whose code is not run. Fn is nil if nothing is known of it.
func (m *Machine) opaque(fn *function, receiver, args []*value, shape *summary.Shape) *value {
	in := invocation{fn, receiver, args, shape}
	if fn == nil || fn.entry == nil {
		return m.results(shape, m.callbacks(&in), fn == nil)
	}
	for i := range fn.entry.Steps {
		m.term(&fn.entry.Steps[i], &in)
	}
	all := m.results(shape, nil, fn.entry.Probes())
	if len(fn.entry.Results) == 0 {
		return all
	}
	var results []*value
	for i := range fn.entry.Results {
		results = append(results, m.term(&fn.entry.Results[i], &in))
	}
	if results[0].has(func(a *value) bool { return a.kind == isTuple }) {
		return results[0] // It passes on those of a call.
	}
	for shape != nil && len(results) < len(shape.Results) {
		results = append(results, all.result(len(results)))
	}
	return tuple(results...)
}

// results gives what a signature says of a call's results. Made is what generic ones are made of.
func (m *Machine) results(shape *summary.Shape, made *value, mayFail bool) *value {
	if shape == nil {
		return vague
	}
	result := func(class byte) *value {
		switch {
		case class == summary.Element && made != nil:
			return made
		case class == summary.Elements && m.site != nil:
			return m.bag(m.site, 0, vague, made)
		case !m.likely && (class == summary.Anything || class == summary.Element):
			return lost
		case m.likely && class == summary.Object:
			return some
		case m.likely && class == summary.Failure && !mayFail:
			return zero
		}
		return vague
	}
	switch len(shape.Results) {
	case 0:
		return nil
	case 1:
		return result(shape.Results[0])
	}
	parts := make([]*value, len(shape.Results))
	for i := range parts {
		parts[i] = result(shape.Results[i])
	}
	return tuple(parts...)
}

// callbacks calls what a function was handed. For a generic one, it returns all that its results can be made of.
func (m *Machine) callbacks(in *invocation) *value {
	var made *value
	generic := in.shape != nil && in.shape.Generic() || in.fn != nil && (in.fn.ref.Package == "slices" || in.fn.ref.Package == "maps")
	if generic {
		for _, arg := range in.args {
			made = join(made, arg.mapped(m.content))
		}
	}
	for i, arg := range in.args {
		uses := []string{summary.Printed}
		if in.shape != nil && i < len(in.shape.Uses) {
			uses = in.shape.Uses[i]
		}
		if generic {
			made = join(made, m.apply(arg.mapped(onlyFunctions), []*value{made, made}, nil))
		} else {
			m.callBack(arg, uses)
		}
	}
	m.stopped = false
	return made
}

func onlyFunctions(a *value) *value {
	if a.kind == isFunc || a.kind == isMethod {
		return a
	}
	return nil
}

// content returns the keys and elements of a collection, and any other value itself.
func (m *Machine) content(a *value) *value {
	switch {
	case a.kind == isPointer && a.cell.extra.collection:
		all := together(m.each(a))
		if a.cell.extra.length != nil {
			return all.element
		}
		return join(all.element, all.key)
	case onlyFunctions(a) != nil && !m.likely:
		return lost // It may be an iterator.
	case onlyFunctions(a) != nil:
		return nil
	}
	return a
}

// printing are the methods by which the standard library prints, encodes and decodes a value.
var printing = strings.Fields(`Error String GoString Format LogValue Value Scan
	MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalXML UnmarshalXML MarshalBinary UnmarshalBinary
	MarshalYAML UnmarshalYAML MarshalTOML UnmarshalTOML`)

// callBack calls a function that was handed to code that is not run, or the named methods of an object.
func (m *Machine) callBack(v *value, uses []string) {
	for a := range v.atoms() {
		if a.kind == isPointer && a.cell.extra.collection && a.typ == nil {
			for _, it := range m.each(a) {
				for e := range it.element.atoms() {
					m.callAtom(e, uses)
				}
			}
		} else {
			m.callAtom(a, uses)
		}
	}
}

func (m *Machine) callAtom(a *value, uses []string) {
	printed := slices.Contains(uses, summary.Printed)
	if onlyFunctions(a) != nil && (printed || len(uses) == 0) {
		// A function of the code under test that is given as any value is most likely only looked at.
		if !m.likely || !printed || a.fn.code != nil && a.fn.code.Is(summary.InTest) {
			m.apply(a, nil, nil)
		}
		return
	}
	if a.typ == nil || printed && m.likely {
		return
	}
	if printed {
		uses = printing
	}
	own := !stdlib.Covers(a.typ.Package, m.Module)
	for _, name := range uses {
		if own || name == "Open" || name == "RoundTrip" {
			m.invoke(a, name, nil, nil, nil)
		}
	}
}

// callMethods calls all exported methods of a value, as reflection may.
func (m *Machine) callMethods(v *value) {
	for a := range v.atoms() {
		if a.typ == nil || stdlib.Covers(a.typ.Package, m.Module) || m.unit(a.typ.Package) == nil {
			continue
		}
		funcs := m.unit(a.typ.Package).Funcs
		for i := range funcs {
			if name, ok := strings.CutPrefix(funcs[i].Name, a.typ.Local+"."); ok && !funcs[i].Is(summary.Anonymous) && name != strings.ToLower(name[:1])+name[1:] {
				m.invoke(a, name, nil, nil, nil)
			}
		}
	}
}
