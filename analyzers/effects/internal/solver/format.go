package solver

import (
	"regexp"
	"strconv"
	"strings"
)

var formatVerb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*[a-zA-Z%]`)

func (m *Machine) format(formats, list *value) *value {
	operands, ok := m.ordered(list)
	if !m.likely {
		m.callBack(list, []string{"*"})
	}
	if !ok {
		operands = nil
	}
	values := []*value{formats}
	for _, operand := range operands {
		values = append(values, operand.mapped(m.printed))
	}
	return combine(func(p []string) string {
		next := 0
		return formatVerb.ReplaceAllStringFunc(p[0], func(verb string) string {
			if verb == "%%" {
				return "%"
			}
			if next++; next >= len(p) || verb != "%s" && verb != "%v" && verb != "%d" {
				return wild
			}
			return p[next]
		})
	}, values...)
}

// printed returns an operand as %v shows it.
func (m *Machine) printed(a *value) *value {
	switch {
	case a.typ == nil && a.kind == isText, a.typ != nil && a.typ.Name == "string":
		return a
	case isNumber(a) && (a.typ == nil || a.typ.Package == "" && strings.Contains(a.typ.Name, "int")):
		return text(strconv.FormatInt(a.num, 10))
	case a.typ == nil:
		return vague
	case a.typ.Package == "net/url" && a.typ.Local == "URL":
		return m.href(a.typed(nil))
	case a.kind == isText && (a.typ.Package == "net" || m.method(a.typ, "String") == nil):
		return a
	}
	return vague
}
