// Package solver finds what a test reaches, by running the summaries of its code on abstract values.
//
// One machine serves both certainties. Looking for likely effects, it runs the test in order:
// a store replaces what was there, a branch that the test's values decide goes one way, and
// where they do not decide, it guesses as a reader would. Looking for possible effects, it
// makes no guess, lets every store only add, and repeats the test until nothing changes.
package solver

import (
	"math"
	"path"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// Kind names an effect.
type Kind = stdlib.Kind

// A Program is one half of a test binary.
type Program struct {
	Package   string // the import path of the package that holds the tests
	Subject   string // the same without _test
	Module    string
	ModuleDir string // of the package

	Summary  func(path string) *summary.Package   // nil means "cannot tell"
	Override func(function string) ([]Kind, bool) // the effects that the user states

	// Heavy are the functions of other modules that were found to be much work and no effect.
	// The search for likely effects fills it, and that for possible ones reads it.
	Heavy map[*summary.Func]bool
}

// stepsPerTest bounds the work on one test. Past it, the answer is Unknown.
const stepsPerTest = 600_000

// A Machine solves the tests of one Program, for one certainty.
type Machine struct {
	Program
	likely bool

	units     map[string]*unit
	functions map[*summary.Func]*function
	names     map[name]*function
	linked    map[*summary.Ref]*function
	methods   map[selector]*function
	globals   map[name]*cell
	variables map[*summary.Ref]*cell

	// The world that the code runs in.
	environment, directory, servers cell
	panicking, unmentioned          cell

	trail    []change
	outcomes []outcome
	changes  int
	stamp    int32
	epoch    int32 // counts tests
	scopes   int32
	past     int32 // the clock of initialisation, which is before that of any test

	literals map[Position]*value // the closures and table entries that Ginkgo was given
	setUps   map[Position]Result

	session
}

// A session is the state of one test, or of one initialiser.
type session struct {
	frame   *frame
	site    *summary.Node // the call being made
	callee  *function     // and its target, if the table stands for that
	through *function     // the method of *http.Client whose transport is being called
	clock   int32
	fence   int32 // changes to cells older than this go on the trail
	scope   int32 // names the test or subtest
	steps   int
	limit   int // of steps
	escapes int // counts the effects that escape
	doubt   int // how many of the enclosing branches were taken for lack of knowledge

	glancing   bool // the present call is on the small budget for doubtful code
	found      []Effect
	mentions   mentions
	promotions []promotion
	cleanups   []call
	endless    int // how many loops without a condition enclose this point
	goroutine  *call
	waiting    map[*cell][]call
	bubbles    int  // of synctest, around this point
	stopped    bool // the last call ends the test
	gated      bool // it is skipped under a flag or a variable of the environment
	sawAmbient bool // it has branched on one of those
	parallel   bool

	preparing bool                    // this is initialisation or set-up
	onRun     map[string]func(*value) // what m.Run and suite.Run are to do

	contexts    map[context]*frame
	allocations map[allocation]*cell
	yields      map[*cell]*function
}

// forever is the birth of the cells that all tests share.
const forever = math.MinInt32

// New returns a machine that looks for likely effects, or for all that are possible.
func New(p Program, likely bool) *Machine {
	m := &Machine{
		Program: p, likely: likely, past: forever + 1,
		units: map[string]*unit{}, functions: map[*summary.Func]*function{}, names: map[name]*function{},
		linked: map[*summary.Ref]*function{}, methods: map[selector]*function{},
		globals: map[name]*cell{}, variables: map[*summary.Ref]*cell{},
		literals: map[Position]*value{}, setUps: map[Position]Result{},
	}
	for _, c := range []*cell{&m.environment, &m.directory, &m.servers, &m.panicking, &m.unmentioned} {
		c.born = forever
	}
	m.directory.val = text(path.Join(moduleRoot, p.ModuleDir))
	m.fence = forever
	m.begin()
	return m
}

// begin starts a session at the present time.
func (m *Machine) begin() {
	m.scopes++
	m.session = session{clock: m.clock + 1, fence: m.fence, scope: m.scopes, limit: stepsPerTest, waiting: map[*cell][]call{}}
	m.frame = &frame{born: m.clock}
	if m.likely {
		m.mentions = mentions{seen: map[string]bool{}, searched: map[string]int{}}
	} else {
		m.contexts, m.allocations, m.yields = map[context]*frame{}, map[allocation]*cell{}, map[*cell]*function{}
	}
}

func (m *Machine) exhausted() bool { return m.steps > m.limit }

// converge runs something until it has seen all that it can do, and then its clean-ups.
func (m *Machine) converge(run func()) {
	for again := true; again; again = !m.likely && m.frame.stale && !m.exhausted() {
		m.frame.stale = false
		m.scoped(run)
	}
}

func (m *Machine) scoped(run func()) {
	first := len(m.cleanups)
	run()
	for len(m.cleanups) > first {
		last := m.cleanups[len(m.cleanups)-1]
		m.cleanups = m.cleanups[:len(m.cleanups)-1]
		m.resume(last)
	}
	m.stopped = false
}
