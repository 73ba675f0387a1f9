package expectations

import "strings"

// pgxmock reads every major version of pgxmock.
func (r *reader) pgxmock(call site) {
	if strings.HasPrefix(call.callee.Pkg().Path(), "github.com/pashagolub/pgxmock") {
		r.sql(Pgxmock, call)
	}
}
