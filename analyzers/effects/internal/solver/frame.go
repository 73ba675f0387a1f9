package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/summary"
)

// A frame is one run of a function. It is kept afterwards, for its closures,
// and to answer the same call again until a cell that it read changes.
type frame struct {
	fn   *function
	env  *frame
	vars []cell
	args []*value

	results  []*value
	failures []*value // the results of the returns that report an error
	errors   *value   // those of their errors that the test's values lead to
	result   *value
	deferred []call
	leaves   int // counts its jumps and returns
	jumps    []int64

	caller     *frame
	site       *summary.Node // the call in caller
	dependants []*frame
	born       int32
	doubt      int
	changes    int
	running    bool
	stale      bool
}

func (f *frame) inTest() bool { return f.fn != nil && f.fn.code.Is(summary.InTest) }

// spoil marks a frame, and all that used its result, as stale because a cell changed.
func (m *Machine) spoil(f *frame, c *cell) {
	if f.stale || m.likely && c != nil && f.running && c.born >= f.born {
		return
	}
	f.stale = true
	for _, dependant := range f.dependants {
		m.spoil(dependant, c)
	}
}

// When looking for likely effects, these bound the work on one function in one test or subtest.
const (
	freeRuns         = 3      // it runs this often whatever that costs,
	stepsPerFunction = 20_000 // and again until it has taken this much
	stepsPerGlance   = 400    // for one run deep in doubt
	deepestRecursion = 3
	framesKept       = 4 // to answer the same call again
)

// enter calls a function that has a summary.
func (m *Machine) enter(fn *function, env *frame, args []*value) *value {
	if m.exhausted() {
		return vague
	}
	if fn.epoch != m.scope {
		fn.usage = usage{epoch: m.scope, active: fn.active}
	}
	if !m.likely {
		return m.enterShared(fn, env, args)
	}

	spent := fn.runs >= freeRuns && fn.steps > stepsPerFunction
	if fn.code.Is(summary.InTest) { // Its fakes and set-up matter most.
		spent = spent && fn.steps > stepsPerTable
	}
	for _, f := range fn.frames {
		if f.env != env || !slices.EqualFunc(f.args, args, same) {
			continue
		}
		if f.running {
			return vague
		}
		if spent || !f.stale && !f.result.newerThan(f.born) {
			m.depend(f)
			return f.result
		}
	}
	// So deep in doubt, no effect is likely. Only the values are of use, if they come cheaply.
	doubtful := m.doubt > mostDoubt && !m.glancing
	switch {
	case spent || fn.active >= deepestRecursion || doubtful && fn.costly:
		return vague
	case doubtful:
		m.glancing = true
		result, ok := m.attempt(stepsPerGlance, func() *value { return m.enterAnew(fn, env, args) })
		if m.glancing, fn.costly = false, !ok && !m.exhausted(); !ok {
			return vague
		}
		return result
	}
	return m.enterAnew(fn, env, args)
}

func (m *Machine) enterAnew(fn *function, env *frame, args []*value) *value {
	m.clock++
	f := m.newFrame(fn, env)
	f.args = args
	fn.frames = append(fn.frames[max(0, len(fn.frames)-framesKept+1):], f)
	m.bind(f, args)
	before := m.steps
	m.run(f)
	fn.runs++
	fn.steps += m.steps - before
	return f.result
}

// newerThan reports whether a value holds something that was made since a time.
func (v *value) newerThan(time int32) bool {
	return v.has(func(a *value) bool {
		return a.cell != nil && a.cell.born >= time || a.env != nil && a.env.born >= time ||
			slices.ContainsFunc(a.parts, func(part *value) bool { return part.newerThan(time) })
	})
}

// sitesApart is how many of a function's call sites get a frame of their own, when looking for possible effects.
const sitesApart = 3

type context struct {
	fn     *function
	env    *frame
	site   *summary.Node
	bubble bool
}

// enterShared joins the arguments into a frame that lasts for the whole search, so that it ends.
func (m *Machine) enterShared(fn *function, env *frame, args []*value) *value {
	key := context{fn, env, m.site, m.bubbles > 0}
	f := m.contexts[key]
	if f == nil && fn.runs >= sitesApart {
		key.site = nil
		f = m.contexts[key]
	}
	if f == nil {
		fn.runs++
		f = m.newFrame(fn, env)
		f.stale, m.contexts[key] = true, f
	}
	m.bind(f, args)
	if f.stale && !f.running {
		f.stale = false
		before := f.result
		if m.run(f); !same(before, f.result) {
			m.changed(&f.vars[len(f.vars)-1])
		}
	}
	m.depend(f)
	m.watch(&f.vars[len(f.vars)-1])
	return f.result
}

func (m *Machine) depend(f *frame) {
	if n := len(f.dependants); n == 0 || f.dependants[n-1] != m.frame {
		f.dependants = append(f.dependants, m.frame)
	}
	if f.stale {
		m.spoil(m.frame, nil)
	}
}

// newFrame makes a frame with one cell to spare, on which callers wait for its result to grow.
func (m *Machine) newFrame(fn *function, env *frame) *frame {
	f := &frame{fn: fn, env: env, vars: make([]cell, fn.code.Slots+1), born: m.clock}
	for i := range f.vars {
		f.vars[i].born = m.clock
	}
	m.steps += len(f.vars)
	return f
}

func (m *Machine) bind(f *frame, args []*value) {
	caller := m.frame
	if m.likely {
		m.frame = f
		f.dependants = append(f.dependants, caller)
	}
	params := int(f.fn.code.Params)
	if params == 0 && f.fn.code.Results == 0 { // What forwards a call has no signature of its own.
		params = min(len(args), int(f.fn.code.Slots))
	}
	for i := range params {
		arg := vague
		if i < len(args) && (args[i] != nil || !m.likely) {
			arg = args[i]
		}
		m.store(&f.vars[i], arg, true)
	}
	m.frame = caller
}

func (m *Machine) run(f *frame) {
	f.caller, f.site, f.doubt, f.changes, f.running = m.frame, m.site, m.doubt, m.changes, true
	m.frame = f
	f.fn.active++
	body := f.fn.unit.Body(f.fn.code)
	if f.fn.code.Is(summary.Promoted) {
		f.results = []*value{m.eval(body)}
	} else {
		m.exec(body)
	}
	m.doubt = f.doubt
	deferred := f.deferred
	for _, c := range slices.Backward(deferred) {
		m.resume(c)
	}
	switch {
	case f.results == nil:
		f.results = f.failures
	case f.errors != nil:
		f.results[len(f.results)-1] = join(f.results[len(f.results)-1], f.errors)
	}
	if len(deferred) > 0 && !m.likely { // They may have changed named results.
		for i := range min(len(f.results), int(f.fn.code.Results)) {
			f.results[i] = join(f.results[i], m.load(&f.vars[int(f.fn.code.Params)+i]))
		}
	}
	if f.results != nil {
		f.result = tuple(slices.Clone(f.results)...)
	}
	f.fn.active--
	f.stale = f.stale || m.exhausted()
	f.deferred, f.jumps, f.running = nil, nil, false
	m.frame, m.site, m.stopped = f.caller, f.site, false
}
