package review

import (
	"slices"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/forge"
	"testlint/cmd/testlint/internal/format"
)

// A cause holds the findings that one edit would mend. It gets one comment.
type cause struct {
	key      string
	findings []analyzers.Finding
}

// causes returns warnings before hints, each in the order of the findings.
func (r *Review) causes() []cause {
	var warnings, hints []cause
	for _, findings := range format.ByCause(r.Findings) {
		f := findings[0]
		if c := (cause{digest(f.Rule + " " + f.Cause), findings}); f.Severity == analyzers.Hint {
			hints = append(hints, c)
		} else {
			warnings = append(warnings, c)
		}
	}
	return append(warnings, hints...)
}

// comment places a cause on a line that the change added, or else on one that the diff shows.
func (r *Review) comment(c cause) (forge.Comment, bool) {
	added := func(p changes.Place) bool { return r.Request.Diff[p.Path].Added(p.Line) }
	shown := func(p changes.Place) bool { return r.Request.Diff[p.Path].Shows(p.Line, p.Line) }
	for _, fits := range []func(changes.Place) bool{added, shown} {
		for i, f := range c.findings {
			places := r.Change.Places(f)
			at := slices.IndexFunc(places, fits)
			if at < 0 {
				continue
			}
			comment, ok := r.suggest(f)
			if !ok {
				comment = forge.Comment{Path: places[at].Path, Line: places[at].Line, LastLine: places[at].Line}
			}
			others := slices.Delete(slices.Clone(c.findings), i, i+1)
			comment.Text = marker{findingMarker, digest(r.Scope), c.key}.String() + r.explain(f, others, comment)
			return comment, true
		}
	}
	return forge.Comment{}, false
}
