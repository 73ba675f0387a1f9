package expectations

import "strings"

// sqlmock reads go-sqlmock, under its present import path and its older gopkg.in one.
func (r *reader) sqlmock(call site) {
	if !strings.Contains(call.callee.Pkg().Path(), "/DATA-DOG/go-sqlmock") {
		return
	}
	e := r.sql(Sqlmock, call)
	if e == nil {
		return
	}
	if prepare, _ := r.sqlParent(call.receiver); prepare != nil && len(prepare.Args) == 1 {
		e.Statement = prepare.Args[0]
	}
	if e.Method == "Ping" { // It counts only under MonitorPingsOption.
		e.Count.Unknown = true
	}
}
