package expectations

import (
	"strings"

	"testlint/analyzers/internal/facts"
)

// mockery reads m.EXPECT().Method(args), which is testify's On with types.
func (r *reader) mockery(call site) {
	if !r.records(call, isTestify) {
		return
	}
	mock := r.mock(call.receiver)
	// An expecter that is held in a variable leads to its mock by name only.
	if expecter := facts.Named(mock.Type); expecter != nil {
		if name, ok := strings.CutSuffix(expecter.Obj().Name(), "_Expecter"); ok {
			mock.Type = nil
			if obj := expecter.Obj().Pkg().Scope().Lookup(name); obj != nil {
				mock.Type = obj.Type()
			}
		}
	}
	r.testifyStub(r.add(Testify, call.cursor, mock, call.callee.Name()), call, call.Args)
}
