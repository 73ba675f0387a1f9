package expectations

import (
	"go/types"
	"strings"
)

// moqMethod returns the M of a mock's MSuffix.
func moqMethod(mock types.Type, name, suffix string) (string, bool) {
	method, ok := strings.CutSuffix(name, suffix)
	if !ok || signature(mock, method) == nil || member(mock, method+"Func") == nil {
		return "", false
	}
	calls := signature(mock, method+"Calls")
	return method, calls != nil && calls.Params().Len() == 0 && calls.Results().Len() == 1
}

// moq reads m.MCalls(), the record of a method's calls. Its stubs are fields.
func (r *reader) moq(call site) {
	if call.receiver == nil {
		return
	}
	if method, ok := moqMethod(r.info.TypeOf(call.receiver), call.callee.Name(), "Calls"); ok {
		r.recordedCalls(r.spy(Moq, call.cursor, r.mock(call.receiver), method), call.cursor)
	}
}
