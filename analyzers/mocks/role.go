package mocks

import (
	"go/types"
	"slices"
	"strings"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/prose"
)

var queryVerbs = strings.Fields("get list find fetch lookup is has exists count describe search peek info")

// writeVerbs begin the names of methods that are called for their effect, whatever they return.
var writeVerbs = strings.Fields(`
	ack add append assign attach cancel charge commit create del delete deploy deregister destroy detach disable
	dispatch drop emit enable enqueue evict exec execute flush grant insert install invalidate kill mark move
	notify patch persist post publish purge push put register remove rename replace revoke save send set stop
	store submit terminate truncate uninstall unregister update upload upsert write`)

// actionVerbs begin the names of all methods that change something, or answer differently each time.
var actionVerbs = slices.Concat(writeVerbs, strings.Fields(`
	abort accept acquire activate advance alloc allocate apply authenticate await backup begin bind bootstrap
	borrow build call capture checkout claim clean cleanup clear clone close collect compact compile complete
	compute configure connect consume convert copy deactivate decode decr decrement decrypt dequeue dial
	disconnect do download drain dump encode encrypt end ensure export extract finalize finish fork gather
	generate handle import inc incr increment init initialize invoke issue join launch leave listen load lock
	login logout make merge migrate mount must new next open parse pause perform ping poll pop prepare process
	produce prompt provision prune pull query rand random read reboot receive reconcile record recover recv
	refresh regenerate release reload render renew request reserve reset restart restore resume retry rollback
	rotate run scan schedule seek marshal serialize serve setup shift shutdown sign sleep spawn stage start step stream subscribe
	swap sync take tick track trigger try unlock unmount unset unsubscribe upgrade uuid wait watch`))

// isQuery reports whether the method only answers, so that asking it once more changes nothing.
func (e subject) isQuery() bool {
	words := prose.Words(e.Method)
	switch {
	case len(words) == 0 || !e.returnsData():
		return false
	case e.namesQuery():
		return true
	case slices.Contains(actionVerbs, words[0]) || slices.Contains(queryVerbs, words[0]):
		return false
	}
	return e.Signature.Params().Len() == 0 || e.returnsMock()
}

// namesQuery is true for GetUser, and false for GetOrCreate and FindAndModify.
func (e subject) namesQuery() bool {
	words := prose.Words(e.Method)
	if len(words) == 0 || !slices.Contains(queryVerbs, words[0]) {
		return false
	}
	for i, word := range words[1:] {
		joined := words[i] == "or" || words[i] == "and"
		if word == "next" || i == 0 && (word == "new" || word == "random") || joined && (word == "modify" || slices.Contains(actionVerbs, word)) {
			return false
		}
	}
	return true
}

func (e subject) returnsData() bool {
	return e.Signature != nil && slices.ContainsFunc(slices.Collect(e.Signature.Results().Variables()), func(v *types.Var) bool {
		return !checks.IsError(v.Type())
	})
}

func (e subject) returnsMock() bool {
	for _, answer := range e.Returns {
		named := facts.Named(e.pass.TypesInfo.TypeOf(answer))
		if named != nil && (embedsMock(named) || hasMethod(named, "EXPECT") || hasMethod(named, "Invocations")) {
			return true
		}
	}
	return false
}

func hasMethod(t types.Type, name string) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := obj.(*types.Func)
	return ok
}

// isNow reports whether the method is a clock's Now.
func (e subject) isNow() bool {
	sig := e.Signature
	return e.Method == "Now" && sig != nil && sig.Params().Len() == 0 && sig.Results().Len() == 1 && typeName(sig.Results().At(0).Type()) == "time.Time"
}

// logLevel returns the level that a logger's method writes at, or "".
func (e subject) logLevel() string {
	name := strings.ToLower(e.Method)
	for _, level := range []string{"trace", "debug", "info", "notice", "warning", "warn", "error", "log"} {
		if rest, ok := strings.CutPrefix(name, level); ok && slices.Contains(logSuffixes, rest) && !e.returnsData() {
			return level
		}
	}
	return ""
}

var logSuffixes = []string{"", "f", "w", "ln", "ctx", "context", "fctx", "withcontext", "withfields"}
