package solver

import (
	"net/textproto"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// folds are the functions on strings that work as well on patterns.
var folds = map[string]func(p []string) string{
	"Clean":      func(p []string) string { return path.Clean(p[0]) },
	"Base":       unlessOpen(path.Base),
	"Ext":        unlessOpen(path.Ext),
	"ToLower":    func(p []string) string { return strings.ToLower(p[0]) },
	"ToUpper":    func(p []string) string { return strings.ToUpper(p[0]) },
	"TrimSpace":  func(p []string) string { return strings.TrimSpace(p[0]) },
	"Trim":       withCutset(strings.Trim),
	"TrimLeft":   withCutset(strings.TrimLeft),
	"TrimRight":  withCutset(strings.TrimRight),
	"TrimPrefix": func(p []string) string { return trimmed(p, strings.TrimPrefix(p[0], p[1])) },
	"TrimSuffix": func(p []string) string { return trimmed(p, strings.TrimSuffix(p[0], p[1])) },
	"Header":     func(p []string) string { return textproto.CanonicalMIMEHeaderKey(p[0]) },
	"Before":     func(p []string) string { return cut(p, 0) },
	"After":      func(p []string) string { return cut(p, 1) },
	"Host": func(p []string) string {
		if strings.Contains(p[0], "/") {
			return wild
		}
		return hostOf(p[0])
	},
	"Dir": func(p []string) string {
		if strings.HasPrefix(p[0], wild) {
			return wild
		}
		return path.Dir(p[0])
	},
	"ReplaceAll": func(p []string) string {
		if !exact(p[1]) {
			return origin(p[0])
		}
		return strings.ReplaceAll(p[0], p[1], p[2])
	},
}

// unlessOpen applies a function that looks at the end of a string, if that is known.
func unlessOpen(f func(string) string) func([]string) string {
	return func(p []string) string {
		if !exact(path.Base(p[0])) && (!strings.Contains(f(p[0]), ".") || strings.HasSuffix(p[0], wild)) {
			return wild
		}
		return f(p[0])
	}
}

func withCutset(trim func(s, cutset string) string) func([]string) string {
	return func(p []string) string { return trimmed(p, trim(p[0], p[1])) }
}

func trimmed(p []string, result string) string {
	if !exact(p[1]) {
		return wild
	}
	return result
}

func cut(p []string, side int) string {
	if !exact(p[0]) || !exact(p[1]) {
		return wild
	}
	return append(strings.SplitN(p[0], p[1], 2), "")[side]
}

func programName(located string) string { return strings.TrimPrefix(located, "/$PATH/") }

func (m *Machine) textVerb(verb string, args []*value) (v *value, ok bool) {
	switch verb {
	case "temp":
		v = text(tempPath)
	case "loopback":
		v = text(loopbackAddr)
	case "cwd":
		v = m.load(&m.directory)
	case "source":
		v = m.sourceFile(args[0])
	case "absolute":
		v = m.absolute(args[0])
	case "located":
		v = combine(func(p []string) string {
			if strings.Contains(p[0], "/") {
				return p[0]
			}
			return "/$PATH/" + p[0]
		}, args[0])
	case "bound":
		v = m.bound(args[0])
	case "url":
		v = m.parseURL(args[0])
	case "href":
		v = m.href(args[0])
	case "concat":
		v = concat(args...)
	case "join":
		v = joinPath(args...)
	case "joinAll":
		v = m.joinList(args[0], joinPath)
	case "joinWith":
		v = m.joinList(args[0], func(parts ...*value) *value {
			return combine(func(p []string) string { return strings.Join(p[1:], p[0]) }, append([]*value{args[1]}, parts...)...)
		})
	case "fold":
		v = combine(folds[args[0].text], args[1:]...)
	case "format":
		v = m.format(args[0], args[1])
	case "split":
		v = m.split(args[0], args[1], joined(args[2:]))
	case "words":
		v = m.words(args[0], len(args) > 1)
	case "number", "notNumber":
		v = args[0].mapped(func(a *value) *value { return m.parseNumber(a, verb == "notNumber") })
	case "parseBool":
		v = pairs(args[0], zero, func(a, _ *value) truth {
			holds, _ := strconv.ParseBool(a.pattern())
			if !exact(a.pattern()) {
				return unknown
			}
			return certainly(holds)
		})
	case "position":
		v = position(args[0], args[1], len(args) > 2)
	case "equal":
		v = pairs(args[0], args[1], m.equal)
	case "hasPrefix", "hasSuffix", "contains":
		v = pairs(args[0], args[1], func(a, b *value) truth { return m.includes(verb, a.pattern(), b.pattern()) })
	default:
		return nil, false
	}
	return v, true
}

// sourceFile is the file that runtime.Caller names.
func (m *Machine) sourceFile(skip *value) *value {
	if skip.size() != 1 || !isNumber(skip) || skip != zero && !m.likely {
		return vague
	}
	f := m.frame
	for i := skip.num; i > 0 && f.fn != nil; i-- {
		f = f.caller
	}
	switch {
	case f.fn == nil:
		return text("/$GOROOT/src/testing/testing.go")
	case f.fn.unit.Module != m.Module:
		return vague
	}
	return text(path.Join(moduleRoot, strings.TrimSuffix(strings.TrimPrefix(f.fn.unit.Path, m.Module), "_test"), f.fn.code.File))
}

func (m *Machine) includes(verb, s, part string) truth {
	if !exact(part) {
		return unknown
	}
	known := s // the stretch of s that decides
	has := strings.Contains
	switch verb {
	case "hasPrefix":
		known, _, _ = strings.Cut(s, wild)
		has = strings.HasPrefix
	case "hasSuffix":
		known, has = s[strings.LastIndex(s, wild)+1:], strings.HasSuffix
	}
	switch {
	case has(known, part):
		return always
	case exact(s), verb != "contains" && !has(part, known) && exact(known):
		return never
	case len(part) < 3: // So short a text selects nothing.
		return unknown
	}
	return m.guess(part)
}

// parseNumber gives one of the results of strconv.Atoi.
func (m *Machine) parseNumber(a *value, failure bool) *value {
	n, err := strconv.ParseInt(a.pattern(), 0, 64)
	switch {
	case !exact(a.pattern()) || !m.likely:
		return vague
	case failure && err != nil:
		return some
	case failure:
		return zero
	}
	return integer(n)
}

// position is strings.Index, or LastIndex.
func position(s, part *value, last bool) *value {
	if s.size() != 1 || part.size() != 1 || !exact(s.pattern()) || !exact(part.pattern()) {
		return vague
	}
	wanted := part.pattern()
	if part.kind == isInt {
		wanted = string(rune(part.num))
	}
	if last {
		return integer(int64(strings.LastIndex(s.pattern(), wanted)))
	}
	return integer(int64(strings.Index(s.pattern(), wanted)))
}

func (m *Machine) joinList(list *value, join func(...*value) *value) *value {
	return list.mapped(func(a *value) *value {
		if parts, ok := m.ordered(a); ok {
			return join(parts...)
		}
		return concat(combine(func(p []string) string { return origin(p[0]) }, m.elements(a)), vague)
	})
}

func (m *Machine) split(s, separator, most *value) *value {
	if !m.likely || s.size() != 1 || s.kind != isText || !exact(s.text) || separator.size() != 1 || !exact(separator.pattern()) {
		return vague
	}
	words := strings.Split(s.text, separator.pattern())
	if most.size() == 1 && most.kind == isInt {
		words = strings.SplitN(s.text, separator.pattern(), int(most.num))
	}
	return m.texts(words)
}

var shellWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)

// words splits a string at spaces, or a command line as a shell does.
func (m *Machine) words(s *value, shell bool) *value {
	if !m.likely || s.size() != 1 || !exact(s.pattern()) {
		return vague
	}
	if !shell {
		return m.texts(strings.Fields(s.pattern()))
	}
	words := shellWord.FindAllString(s.pattern(), -1)
	for i, word := range words {
		words[i] = unquote.Replace(word)
	}
	return m.texts(words)
}

var unquote = strings.NewReplacer(`"`, "", "'", "")

func (m *Machine) texts(words []string) *value {
	if len(words) > longestList {
		return vague
	}
	parts := make([]*value, len(words))
	for i, word := range words {
		parts[i] = text(word)
	}
	return m.list(0, parts...)
}
