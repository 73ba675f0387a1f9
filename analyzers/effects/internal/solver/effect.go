package solver

import (
	"os"
	"path"
	"slices"
	"strings"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// An Effect is the plainest way in which a test reaches one kind of thing.
type Effect struct {
	Kind    Kind
	Search  bool         // it is the search of PATH for a command
	Listens bool         // it is a listen, not a dial
	Detail  string       // the path, address or name, as far as it is known
	Chain   []Step       // from the test inwards
	Callee  *summary.Ref // what the last step calls; nil if that is not known
	Doubt   int          // how many branches on the way were taken for lack of knowledge
}

// A Step is a call in a function.
type Step struct {
	Package      *summary.Package
	Func         *summary.Func
	Line, Column int32
	Callee       *summary.Node // the expression that is called
}

// mostDoubt is how many undecided branches may lie on the way to a likely effect.
const mostDoubt = 1

const stepsAfterUnknown = 10_000

func (m *Machine) record(kind Kind, detail string) { m.add(Effect{Kind: kind, Detail: detail}) }

func (m *Machine) unknown(what string) {
	if !m.likely {
		if what != "" {
			m.callee = nil
		}
		m.record(stdlib.Unknown, what)
	}
}

func (m *Machine) add(e Effect) {
	if m.likely {
		if m.exhausted() { // Values are no longer right.
			return
		}
		if e.Kind.Escapes() {
			m.escapes++
			m.spoil(m.frame, nil) // The same call may come again, by a plainer way.
		}
		if e.Doubt = m.doubt; e.Doubt > mostDoubt || e.Kind == stdlib.Unknown {
			return
		}
	}
	if e.Kind == stdlib.Unknown && m.clock > 0 { // Anything is possible now, and the rest is only of interest.
		m.limit = min(m.limit, m.steps+stepsAfterUnknown)
	}
	i := slices.IndexFunc(m.found, func(old Effect) bool { return old.Kind == e.Kind && old.Search == e.Search })
	if i >= 0 && m.found[i].Doubt < e.Doubt {
		return
	}
	for f, site := m.frame, m.site; f.fn != nil; f, site = f.caller, f.site {
		if site != nil && site.Line > 0 {
			e.Chain = append(e.Chain, Step{f.fn.unit.Package, f.fn.code, site.Line, site.Col, &site.Kids[0]})
		}
		if i >= 0 && m.found[i].Doubt == e.Doubt && len(e.Chain) >= len(m.found[i].Chain) {
			return
		}
	}
	slices.Reverse(e.Chain)
	if m.callee != nil {
		e.Callee = m.callee.ref
	}
	if e.Detail = readable.Replace(e.Detail); e.Detail == "…" {
		e.Detail = ""
	}
	if i < 0 {
		m.found = append(m.found, e)
	} else {
		m.found[i] = e
	}
}

// patterns returns the strings that a value may be.
func patterns(v *value) []string {
	if v == nil {
		return []string{wild}
	}
	var all []string
	for a := range v.atoms() {
		all = append(all, a.pattern())
	}
	return all
}

// absolute resolves paths against the working directory.
func (m *Machine) absolute(v *value) *value {
	return combine(func(p []string) string {
		dir, name := p[0], p[1]
		if strings.HasPrefix(name, "/") || strings.HasPrefix(name, wild) {
			return path.Clean(name)
		}
		return path.Join(dir, name)
	}, m.load(&m.directory), v)
}

// touch records a read or a write of some paths.
func (m *Machine) touch(kind Kind, paths *value) {
	named := paths.mapped(func(a *value) *value {
		if a.kind == isZero { // The call fails at once.
			return nil
		}
		return a
	})
	if named == nil && paths != nil {
		return
	}
	for _, p := range patterns(m.absolute(named)) {
		switch {
		case p == "/dev/stdout" || p == "/dev/stderr":
		case strings.Contains(p, tempMark):
			m.record(kind+":temp", p)
		case strings.HasPrefix(p, moduleRoot) && kind == stdlib.Read:
			m.record(stdlib.ReadFixture, p)
		case !m.likely || !strings.HasPrefix(p, wild) && p != os.DevNull:
			m.record(kind, p)
		}
	}
}

// writeFlags are O_WRONLY and O_RDWR, and the O_CREAT of Linux, the BSDs and Windows.
const writeFlags = 0x1 | 0x2 | 0x40 | 0x200

func (m *Machine) open(paths, flags *value) {
	for a := range flags.atoms() {
		if !isNumber(a) || a.num&writeFlags == 0 {
			m.touch(stdlib.Read, paths)
		}
		if !isNumber(a) && !m.likely || a.num&writeFlags != 0 {
			m.touch(stdlib.Write, paths)
		}
	}
}

// search records that a program is looked for. It may be only the first step of running it.
func (m *Machine) search(names *value, alone bool) {
	for _, name := range patterns(names) {
		switch {
		case strings.Contains(name, "/") && alone:
			m.touch(stdlib.Read, text(name))
		case !strings.Contains(name, "/") && (name != wild || alone || !m.likely):
			m.add(Effect{Kind: stdlib.Read, Search: true, Detail: name})
		}
	}
}

func (m *Machine) getenv(keys *value) *value {
	m.record(stdlib.EnvRead, patterns(keys)[0])
	return keys.mapped(func(key *value) *value {
		v, found := m.element(&m.environment, key, true)
		switch {
		case !m.likely:
			return join(v, vague)
		case truthOf(found).yes:
			return v
		case key.text == "HOME" || key.text == "USERPROFILE":
			return text("/$HOME")
		case key.text == "PATH":
			return text("/$PATH")
		}
		return zero.madeAmbient()
	})
}

func (m *Machine) setenv(keys, v *value) {
	for key := range keys.atoms() {
		m.put(&m.environment, key, v)
	}
}

func (m *Machine) sleep(duration *value) {
	if m.bubbles == 0 && truthOf(duration).yes {
		m.record(stdlib.Sleep, "")
	}
}
