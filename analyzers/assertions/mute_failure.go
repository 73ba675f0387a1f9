package assertions

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/prose"
	"testlint/analyzers/internal/rule"
)

func muteFailure() *rule.Rule {
	return &rule.Rule{
		ID: "mute-failure", Family: rule.Assertions, Preset: rule.Strict, Severity: rule.Warning,
		Summary: "A failure after a comparison that reports neither the actual nor the expected value.",
		Why: `Whoever meets the failure in CI learns that something differs, and has to run the test again under a debugger
to learn how. Print what the test got and what it wanted.`,
		LeavesAlone: []string{
			"Conditions with no value to show: a boolean, a missing error, two values that should differ, the identity of pointers.",
			"A message that has any value in it or spells out the expected one, and a branch that logs before it fails.",
		},
		Example: example(`
func TestTotal(t *testing.T) {
	if shop.Total(150, 300) != 450 {
		t.Error("wrong total")
	}
}`, `
func TestTotal(t *testing.T) {
	if got := shop.Total(150, 300); got != 450 {
		t.Errorf("Total(150, 300) = %d, want 450", got)
	}
}`),
		Requires: requires(),
		Run:      run((*source).muteFailures),
	}
}

func (s *source) muteFailures() {
	for _, c := range s.checks.All {
		if c.Form != checks.Condition || checks.Aborts(c.Callee) || !s.hasValues(c) {
			continue
		}
		var texts []string
		for _, arg := range c.Message {
			if text, ok := s.Inventory.Text(arg); ok {
				texts = append(texts, text)
			}
		}
		if len(texts) < len(c.Message) || s.spellsOut(strings.Join(texts, " "), c) || s.saysMore(c) {
			continue
		}
		if c.Want == nil {
			s.report(c.Call, "this failure does not show "+show(c.Got), "put "+show(c.Got)+" in the message")
		} else {
			s.report(c.Call, "this failure shows neither "+show(c.Got)+" nor "+show(c.Want), `put both in the message, as in "got %v, want %v"`)
		}
	}
}

// hasValues reports whether a failed check has an actual value that its condition does not give away.
func (s *source) hasValues(c *checks.Check) bool {
	if _, callee := s.callee(c.Got); callee != nil && slices.Contains([]string{"Cmp", "Compare", "Equal", "Sign"}, callee.Name()) {
		return false // The number only stands for a verdict.
	}
	switch c.Relation {
	case checks.Nil:
		return !c.Negated && checks.IsError(s.info.TypeOf(c.Got))
	case checks.Less, checks.Greater:
		return s.info.Types[c.Got].Value == nil && !s.zero(c.Want) // n > 0 fails for one value only.
	case checks.Equal, checks.Equivalent, checks.Contains, checks.ErrorIs:
		t := s.info.TypeOf(c.Got)
		_, channel := t.Underlying().(*types.Chan)
		identity := c.By == nil && (channel || isPointer(t) || types.IsInterface(t) && !checks.IsError(t) && s.info.Types[c.Want].Value == nil)
		return !c.Negated && !identity && !isBasic(t, types.IsBoolean) && s.info.Types[c.Got].Value == nil
	default:
		return false
	}
}

var smallNumbers = map[string]string{
	`""`: `empty|blank`, "0": `0|zero|no|none|empty|nothing`, "1": `1|one|once|single`, "2": `2|two|twice|both`,
	"3": `3|three`, "4": `4|four`, "5": `5|five`,
}

// spellsOut reports whether a message gives the expected value, or its name.
func (s *source) spellsOut(message string, c *checks.Check) bool {
	if c.Want == nil {
		return false
	}
	lower := strings.ToLower(message)
	return contains(s.checks.Origin(c.Want), func(e ast.Expr) bool {
		if id, ok := e.(*ast.Ident); ok && s.info.Uses[id] != nil && s.info.Uses[id].Exported() {
			if strings.Contains(prose.Spaced(message), strings.TrimPrefix(strings.TrimPrefix(prose.Spaced(id.Name), "err "), "status ")) {
				return true
			}
		}
		value := s.info.Types[e].Value
		if value == nil {
			return false
		}
		if spelled, ok := smallNumbers[value.ExactString()]; ok {
			return slices.ContainsFunc(strings.FieldsFunc(lower, isSeparator), func(word string) bool { return slices.Contains(strings.Split(spelled, "|"), word) })
		}
		if value.Kind() == constant.String {
			return strings.Contains(lower, strings.ToLower(strings.TrimSpace(constant.StringVal(value))))
		}
		return strings.Contains(message, value.String()) || strings.Contains(message, types.ExprString(e))
	})
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// saysMore reports whether the failing branch makes any other call, which may print the values.
func (s *source) saysMore(c *checks.Check) bool {
	branch := s.cursor(c.Call).Parent().Parent().Node()
	return contains(branch, func(call *ast.CallExpr) bool { return call != c.Call && !within(call, c.At.Node()) })
}
