package solver

import (
	"strings"

	"testlint/analyzers/effects/internal/summary"
)

// guess decides a comparison of an unknown string with a constant.
// It is likely to hold only in a test that names that constant.
func (m *Machine) guess(constant string) truth {
	if m.likely && !m.mentioned(constant) {
		return never
	}
	return unknown
}

// mentions are the strings that a test's own code has used, other than to compare with.
type mentions struct {
	all      []string
	seen     map[string]bool
	searched map[string]int // how many of all are known not to contain a text; -1 if one does
}

func (m *Machine) mention(s string) {
	if m.likely && !m.mentions.seen[s] {
		m.mentions.seen[s], m.mentions.all = true, append(m.mentions.all, s)
		m.changed(&m.unmentioned)
	}
}

func (m *Machine) mentioned(s string) bool {
	from := m.mentions.searched[s]
	for ; from >= 0 && from < len(m.mentions.all); from++ {
		if containsWord(m.mentions.all[from], s) {
			from = -2
		}
	}
	m.mentions.searched[s] = from
	if from >= 0 {
		m.watch(&m.unmentioned) // The answer may change.
	}
	return from < 0
}

func containsWord(s, word string) bool {
	letter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	for from := 0; ; from++ {
		i := strings.Index(s[from:], word)
		if i < 0 {
			return false
		}
		from += i
		end := from + len(word)
		if (from == 0 || !letter(s[from-1]) || !letter(word[0])) && (end == len(s) || !letter(s[end]) || !letter(word[len(word)-1])) {
			return true
		}
	}
}

// compared evaluates an operand of a comparison, where a constant is no mention.
func (m *Machine) compared(n *summary.Node) *value {
	if n.Op == summary.String {
		return &value{kind: isText, text: n.Text}
	}
	return m.eval(n)
}
