package solver

import (
	"testlint/analyzers/effects/internal/stdlib"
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
			cells = m.member(cells, target.Text)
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
