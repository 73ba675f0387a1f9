package solver

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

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

// stepsAfterUnknown is how long the search for possible effects goes on once it has met unknown code.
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
		case !m.likely || originKnown(p) && p != os.DevNull:
			m.record(kind, p)
		}
	}
}

// originKnown is false for the root too, from which a file system in a library reaches every path.
func originKnown(p string) bool {
	return p != "/" && !strings.HasPrefix(strings.TrimPrefix(p, "/"), wild)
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

// shortestSleep is the least that is worth a finding. A test that sets less has already taken the wait out.
const shortestSleep = time.Millisecond

func (m *Machine) sleep(duration *value) {
	waits := func(a *value) bool { return !isNumber(a) || a.num >= int64(shortestSleep) || a.num > 0 && !m.likely }
	if m.bubbles == 0 && (duration == nil || duration.has(waits)) && (!m.likely || m.holdsUpTheTest()) {
		m.record(stdlib.Sleep, "")
	}
}

// holdsUpTheTest guesses whether a sleep here runs, and is waited for.
func (m *Machine) holdsUpTheTest() bool {
	switch starter := m.goroutine; {
	case m.frame.inTest():
		return true
	case m.doubt > 0: // Code sleeps before it tries again, and most tests let the first try succeed.
		return false
	case starter == nil || starter.frame.inTest():
		return true
	default: // A library's goroutine, or one that never ends, is housekeeping.
		return m.endless == 0 && m.frame.fn.unit.Module == m.Module
	}
}

func (m *Machine) effectVerb(verb string, args []*value) (v *value, ok bool) {
	switch verb {
	case "does":
		m.record(Kind(args[0].text), patterns(joined(args[1:]))[0])
	case "read":
		m.touch(stdlib.Read, args[0])
	case "write":
		m.touch(stdlib.Write, args[0])
	case "open":
		m.open(args[0], args[1])
	case "search":
		m.search(args[0], len(args) > 1)
	case "exec":
		m.record(stdlib.Exec, programName(patterns(args[0])[0]))
	case "getenv":
		v = m.getenv(args[0])
	case "setenv":
		m.setenv(args[0], args[1])
	case "chdir":
		m.store(&m.directory, m.absolute(args[0]), true)
	case "sleep":
		m.sleep(args[0])
	case "dial", "listen":
		m.connect(args[0], args[1], verb == "listen")
	case "lookup":
		m.lookup(args[0])
	case "send":
		v = m.request(args[0], args[1])
	case "roundtrip":
		m.roundTrip(args[0], args[1])
	case "database":
		m.database(args[0], args[1])
	default:
		return nil, false
	}
	return v, true
}
