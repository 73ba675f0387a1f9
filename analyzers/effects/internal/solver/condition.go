package solver

import (
	"go/token"
	"strings"

	"testlint/analyzers/effects/internal/summary"
)

// A truth says which ways a condition can go.
type truth struct {
	yes, no bool
	vague   bool // it goes both ways for lack of knowledge, and not because the test does both
}

var (
	always  = truth{yes: true}
	never   = truth{no: true}
	unknown = truth{true, true, true}
)

func certainly(holds bool) truth { return truth{yes: holds, no: !holds} }

func (t truth) or(u truth) truth { return truth{t.yes || u.yes, t.no || u.no, t.vague || u.vague} }

func (t truth) not() truth { return truth{t.no, t.yes, t.vague} }

func (t truth) value() *value {
	switch {
	case t.vague:
		return vague
	case t.yes && t.no:
		return both
	case t.yes:
		return yes
	}
	return zero
}

// truthOf says whether a value is other than zero.
func truthOf(v *value) truth {
	if v == nil {
		return unknown
	}
	var t truth
	for a := range v.atoms() {
		switch {
		case a.typ != nil:
			t = t.or(always)
		case a.untracked():
			t = t.or(unknown)
		default:
			t = t.or(certainly(a.kind != isZero))
		}
	}
	return t
}

// pairs joins a test over all pairs of atoms.
func pairs(x, y *value, test func(a, b *value) truth) *value {
	if x == nil || y == nil {
		return vague
	}
	var t truth
	for a := range x.atoms() {
		for b := range y.atoms() {
			if t = t.or(test(a, b)); t.vague {
				return vague.from(x, y)
			}
		}
	}
	return t.value().from(x, y)
}

func (m *Machine) compare(op token.Token, x, y *value) *value {
	return pairs(x, y, func(a, b *value) truth {
		switch op {
		case token.EQL:
			return m.equal(a, b)
		case token.NEQ:
			return m.equal(a, b).not()
		case token.LSS:
			return m.less(a, b)
		case token.GTR:
			return m.less(b, a)
		case token.LEQ:
			return m.less(b, a).not()
		default:
			return m.less(a, b).not()
		}
	})
}

func (m *Machine) equal(a, b *value) truth {
	if a.kind == isZero && a.typ == nil || b.kind == isText && a.kind != isText {
		a, b = b, a
	}
	switch {
	case a.kind == isRecord && a.typ == nil:
		return unknown
	case b.kind == isZero && b.typ == nil:
		return truthOf(a).not()
	case a.typ != nil && b.typ != nil && !sameType(a.typ, b.typ):
		return never
	case a.kind == isText:
		return m.equalText(a.text, b.pattern())
	case a.kind == b.kind && (a.kind == isInt || a.kind == isZero):
		return certainly(a.num == b.num)
	case a.kind == isPointer && b.kind == isPointer && (m.likely || a.cell != b.cell):
		return certainly(a.cell == b.cell)
	}
	return unknown
}

func (m *Machine) equalText(a, b string) truth {
	if !exact(a) {
		a, b = b, a
	}
	switch {
	case exact(a) && exact(b):
		return certainly(a == b)
	case exact(a) && strings.Contains(b, wild) && !matches(b, a):
		return never
	case exact(a):
		return m.guess(a)
	}
	return unknown
}

func (m *Machine) less(a, b *value) truth {
	number := func(v *value) bool { return v.kind == isZero || v.kind == isInt }
	switch {
	case number(a) && number(b):
		return certainly(a.num < b.num)
	case !m.likely:
		return unknown
	// What is counted or measured is positive.
	case number(a) && a.num <= 0 && b.kind == isSome:
		return always
	case a.kind == isSome && number(b) && b.num <= 1:
		return never
	}
	return unknown
}

// narrow records, within a branch, what its condition says about a variable or field.
func (m *Machine) narrow(cond *summary.Node, holds bool) {
	switch {
	case cond.Op == summary.Not:
		m.narrow(&cond.Kids[0], !holds)
	case cond.Op == summary.And && holds, cond.Op == summary.Or && !holds:
		m.narrow(&cond.Kids[0], holds)
		m.narrow(&cond.Kids[1], holds)
	case cond.Op == summary.Compare && cond.Kids[1].Op == summary.Zero && (cond.N == int64(token.EQL) || cond.N == int64(token.NEQ)):
		m.narrow(&cond.Kids[0], holds == (cond.N == int64(token.NEQ)))
	case simple(cond):
		at := m.place(cond)
		if at.cells.size() != 1 || at.cells.cell == nil || len(at.cells.cell.kids) > 0 {
			return
		}
		c := at.cells.cell
		if narrowed := c.val.mapped(func(a *value) *value {
			switch t := truthOf(a); {
			case t.vague && holds:
				return some.from(a)
			case t.vague, t.yes == holds:
				return a
			}
			return nil
		}); narrowed != nil {
			m.set(c, narrowed)
		}
	}
}

// presenceCheck reports whether a condition compares with nil something that the test is known to have provided.
func (m *Machine) presenceCheck(cond *summary.Node) bool {
	if cond.Op != summary.Compare || cond.N != int64(token.NEQ) || cond.Kids[1].Op != summary.Zero || cond.Kids[0].Acts() {
		return false
	}
	return m.eval(&cond.Kids[0]).has(func(a *value) bool { return a.kind >= isPointer })
}

func simple(n *summary.Node) bool {
	return n.Op == summary.Var || n.Op == summary.Field && simple(&n.Kids[0])
}

// orElse replaces the zero atoms of a value.
func orElse(v *value, fallback func() *value) *value {
	return v.mapped(func(a *value) *value {
		switch t := truthOf(a); {
		case t.vague:
			return join(a, fallback())
		case t.no:
			return fallback()
		}
		return a
	})
}
