package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// A Position is a place in a test file of the Program's package.
type Position struct {
	File         string // without the directory
	Line, Column int32
}

func positionOf(f *summary.Func) Position { return Position{f.File, f.Line, f.Column} }

// Code is a declared function, a method of the suite, or a literal that Ginkgo was given.
type Code struct {
	Function *summary.Ref
	Method   string
	Literal  Position
	Entry    Position // of the call whose arguments a table's literal gets
}

// A Job is one test: its set-up, body and clean-up.
type Job []Code

// A Group is some tests with the set-up that they share.
type Group struct {
	Runner *summary.Ref // the test that hands over to their framework, or nil
	Suite  *summary.Ref // the type of their receiver, or nil
	Before Job          // its effects are not theirs
	Jobs   []Job
}

// A Result is what one test or fixture reaches.
type Result struct {
	Effects  []Effect
	Gated    bool // it is skipped under testing.Short or a variable of the environment
	Parallel bool // it calls t.Parallel
	Bounded  bool // it ran out of steps
}

// A Solution holds the results for a whole Program.
type Solution struct {
	Main         Result
	Initialisers map[Position]Result
	Groups       [][]Result
}

// Solve runs initialisers, TestMain and the groups as the test binary would, but each test as if alone.
func (m *Machine) Solve(groups []Group) Solution {
	solution := Solution{Initialisers: m.setUps, Groups: make([][]Result, len(groups))}
	var main Job
	for _, path := range []string{m.Subject, m.Package} {
		u := m.unit(path)
		m.start(u)
		if u != nil && u.Func("TestMain") != nil && !isTest(groups, u.Path, "TestMain") {
			main = Job{{Function: summary.NewRef(path, "TestMain")}}
		}
	}
	solution.Main = m.around("tests", main, func(*value) {
		for i, group := range groups {
			solution.Groups[i] = m.solveGroup(group)
		}
	})
	return solution
}

func isTest(groups []Group, pkg, name string) bool {
	for _, g := range groups {
		for _, job := range g.Jobs {
			if f := job[0].Function; f != nil && f.Package == pkg && f.Local == name {
				return true
			}
		}
	}
	return false
}

func (m *Machine) solveGroup(g Group) (results []Result) {
	var runner Job
	if g.Runner != nil {
		runner = Job{{Function: g.Runner}}
	}
	m.around("suite", runner, func(given *value) {
		suite := m.suiteOf(given, g.Suite)
		m.alone(true, func() { m.perform(g.Before, suite) }, func() {
			for _, job := range g.Jobs {
				results = append(results, m.alone(false, func() { m.perform(job, suite) }, nil))
			}
		})
	})
	return results
}

// suiteOf picks a suite from those that the runner gave, or makes one.
func (m *Machine) suiteOf(given *value, typ *summary.Ref) *value {
	for a := range given.atoms() {
		if typ != nil && a.typ != nil && a.typ.Local == typ.Local {
			return a
		}
	}
	if typ == nil {
		return nil
	}
	return (&cell{val: vague, born: m.clock}).pointer().typed(typ)
}

// around runs a job which, at some point, has the tests run: by m.Run, suite.Run or RunSpecs.
func (m *Machine) around(verb string, job Job, tests func(given *value)) Result {
	var given *value
	ran := false
	return m.alone(true, func() {
		m.onRun = map[string]func(*value){verb: func(v *value) {
			// Where stores replace, the tests must run before the job undoes its set-up.
			if given = join(given, v); m.likely && !ran {
				ran = true
				tests(given)
			}
		}}
		m.perform(job, nil)
	}, func() {
		if !ran {
			m.gated = m.gated || m.likely && m.sawAmbient // The job left early.
			tests(given)
		}
	})
}

// alone runs something in a session of its own, then what follows it, and then forgets all their changes.
func (m *Machine) alone(preparing bool, run, then func()) (result Result) {
	outer := m.session
	m.isolated(func() {
		m.begin()
		m.epoch++
		m.gated, m.preparing, m.panicking.val = outer.gated, preparing, nil
		m.converge(run)
		if result = m.result(); then != nil {
			then()
		}
	})
	outer.clock, m.session = m.clock, outer
	m.clock = outer.clock
	return result
}

func (m *Machine) perform(job Job, suite *value) {
	for _, code := range job {
		switch {
		case code.Function != nil:
			m.call(m.link(code.Function), nil, nil, []*value{some}, nil)
		case code.Method != "":
			m.invoke(suite, code.Method, nil, nil, nil)
		case m.literals[code.Literal] == nil:
			m.unknown("a function that cannot be resolved")
		default:
			args, _ := m.ordered(m.literals[code.Entry])
			m.apply(m.literals[code.Literal], args, nil)
		}
	}
}

// remember keeps what Ginkgo is given. A shared behaviour gives the same literal several times.
func (m *Machine) remember(at Position, v *value) {
	if m.clock < 0 {
		v = join(m.literals[at], v)
	}
	m.literals[at] = v
}

func (m *Machine) result() Result {
	bounded := m.steps > stepsPerTest
	if bounded {
		m.found = slices.Insert(m.found, 0, Effect{Kind: stdlib.Unknown, Detail: "more code than the analysis follows for one test"})
	}
	return Result{m.found, m.gated, m.parallel, bounded}
}
