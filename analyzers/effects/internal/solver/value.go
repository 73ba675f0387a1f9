package solver

import (
	"iter"
	"slices"

	"testlint/analyzers/effects/internal/summary"
)

// A value is what an expression may be: one atom, or a union of atoms. Values never
// change. Nil is the empty union, the value of code that does not get that far.
type value struct {
	kind    kind
	ambient bool // it comes from a flag or a variable of the environment that the test did not set
	num     int64
	text    string
	cell    *cell
	fn      *function
	env     *frame
	typ     *summary.Ref // the dynamic type, if it is inside an interface
	parts   []*value
}

type kind uint8

const (
	isZero    kind = iota // nil, 0, "" or false
	isSome                // anything else that is not tracked
	isVague               // either of those
	isLost                // the same, and it may lead to any code
	isInt                 // num, not 0; true is 1
	isText                // text, not empty: a pattern
	isPointer             // to cell; also a slice, map or channel, whose elements are the cell's kids
	isRecord              // the struct or array in cell
	isFunc                // fn in the frame env, with the receiver parts[0] if it has one
	isMethod              // the method fn of the interface value parts[0]
	isHolder              // an object of the standard library that holds parts[0], or with num 1 a part of it
	isTuple               // parts
	isUnion               // parts
)

var (
	zero  = &value{kind: isZero}
	some  = &value{kind: isSome}
	vague = &value{kind: isVague}
	lost  = &value{kind: isLost}
	yes   = &value{kind: isInt, num: 1}
	both  = &value{kind: isUnion, parts: []*value{yes, zero}}
)

// The sizes past which a union forgets detail.
const (
	mostConstants = 8
	mostAtoms     = 32
)

func integer(n int64) *value {
	switch n {
	case 0:
		return zero
	case 1:
		return yes
	}
	return &value{kind: isInt, num: n}
}

func tuple(parts ...*value) *value {
	if len(parts) == 1 {
		return parts[0]
	}
	return &value{kind: isTuple, parts: parts}
}

func (v *value) atoms() iter.Seq[*value] {
	return func(yield func(*value) bool) {
		for i := range v.size() {
			if !yield(v.atom(i)) {
				return
			}
		}
	}
}

func (v *value) size() int {
	switch {
	case v == nil:
		return 0
	case v.kind == isUnion:
		return len(v.parts)
	}
	return 1
}

func (v *value) atom(i int) *value {
	if v.kind == isUnion {
		return v.parts[i]
	}
	return v
}

// result returns one of a call's several results.
func (v *value) result(i int) *value {
	var all *value
	for a := range v.atoms() {
		switch {
		case a.kind == isTuple && i < len(a.parts):
			all = join(all, a.parts[i])
		case a.kind != isTuple && (i == 0 || a.untracked()):
			all = join(all, a)
		default:
			all = join(all, vague)
		}
	}
	return all
}

func (v *value) untracked() bool { return v.kind == isVague || v.kind == isLost }

func (v *value) has(test func(*value) bool) bool {
	for a := range v.atoms() {
		if test(a) {
			return true
		}
	}
	return false
}

// mapped joins the images of a value's atoms.
func (v *value) mapped(image func(*value) *value) *value {
	var all *value
	for a := range v.atoms() {
		all = join(all, image(a))
	}
	return all
}

// typed returns an atom inside an interface, or with nil outside of one.
func (v *value) typed(typ *summary.Ref) *value {
	if v.typ == typ {
		return v
	}
	c := *v
	c.typ = typ
	return &c
}

// from marks a value as ambient if any of its sources is.
func (v *value) from(sources ...*value) *value {
	if !slices.ContainsFunc(sources, (*value).isAmbient) {
		return v
	}
	return v.madeAmbient()
}

func (v *value) isAmbient() bool { return v.has(func(a *value) bool { return a.ambient }) }

func (v *value) madeAmbient() *value {
	return v.mapped(func(a *value) *value {
		c := *a
		c.ambient = true
		return &c
	})
}

func same(a, b *value) bool {
	return a == b || a != nil && b != nil && a.kind == b.kind && a.cell == b.cell && a.num == b.num && a.fn == b.fn &&
		a.env == b.env && a.ambient == b.ambient && a.text == b.text && sameType(a.typ, b.typ) && slices.EqualFunc(a.parts, b.parts, same)
}

func sameType(a, b *summary.Ref) bool {
	return a == b || a != nil && b != nil && a.Name == b.Name && a.Package == b.Package
}

// join returns the union. It is a itself if b adds nothing.
func join(a, b *value) *value {
	if a == nil {
		return b
	}
	if a == b {
		return a
	}
	var parts []*value
	for atom := range b.atoms() {
		all := parts
		if all == nil {
			all = []*value{a}
			if a.kind == isUnion {
				all = a.parts
			}
		}
		full := len(all) > mostAtoms && atom.kind != isInt && atom.kind != isText && slices.Contains(all[mostAtoms:], lost)
		if full || covers(all, atom) {
			continue
		}
		if len(all) >= mostConstants {
			if atom = atom.coarser(len(all)); covers(all, atom) {
				continue
			}
		}
		if parts == nil {
			parts = append(make([]*value, 0, len(all)+b.size()), all...)
		}
		if atom.kind == isVague && atom.typ == nil {
			parts = slices.DeleteFunc(parts, (*value).bare)
		}
		parts = append(parts, atom)
	}
	switch len(parts) {
	case 0:
		return a
	case 1:
		return parts[0]
	}
	return &value{kind: isUnion, parts: parts}
}

func covers(atoms []*value, atom *value) bool {
	bare := atom.bare()
	for _, a := range atoms {
		if a.kind == atom.kind && a.cell == atom.cell && a.num == atom.num && len(a.text) == len(atom.text) && same(a, atom) || bare && a.kind == isVague && a.typ == nil {
			return true
		}
	}
	return false
}

// bare reports whether vague says all that an atom does.
func (v *value) bare() bool { return v.kind <= isSome && v.typ == nil && !v.ambient }

// coarser returns what stands for an atom in a union that is full.
func (v *value) coarser(size int) *value {
	switch {
	case v.kind == isInt:
		return some.typed(v.typ)
	case v.kind == isText:
		return text(origin(v.text)).typed(v.typ)
	case v.kind <= isLost:
	case size >= mostAtoms:
		return lost
	}
	return v
}
