// Package review brings a request's comments in line with the findings that its change brought.
//
// The comments themselves are its only state. Each run reads them, plans what is missing or
// mended, and writes that; so a run can be repeated, or cut short, at any point.
package review

import (
	"context"
	"fmt"
	"strings"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/forge"
)

// maxComments is as many threads as an author will read. The summary takes the rest.
const maxComments = 20

// A Review is what testlint has to say about one version of a request.
type Review struct {
	Request    *forge.Request
	Change     *changes.Change
	Findings   []analyzers.Finding // those that the change brought
	Incomplete bool                // some package was not analysed, so a finding's absence means nothing
	Scope      string              // tells apart jobs that review different packages of one request
}

// A Plan is what a review still has to write.
type Plan struct {
	Comments []forge.Comment
	Mended   []forge.Note // threads whose cause is gone
	Summary  string       // empty if it needs no change

	review     *Review
	oldSummary *forge.Note
}

// Plan compares the review with the notes of earlier runs.
func (r *Review) Plan(notes []forge.Note) *Plan {
	p := &Plan{review: r}
	causes := r.causes()
	standing := map[string]bool{}
	for _, c := range causes {
		standing[c.key] = true
	}
	raised := map[string]bool{}
	for _, note := range notes {
		m := readMarker(note.Body)
		ours := m.scope == digest(r.Scope)
		switch {
		case m.kind == summaryMarker && ours && p.oldSummary == nil:
			p.oldSummary = &note
		case m.kind == findingMarker && standing[m.key]:
			raised[m.key] = true // also if a person resolved it
		case m.kind == findingMarker && ours && !note.Resolved && !r.Incomplete:
			p.Mended = append(p.Mended, note)
		}
	}

	var rest []cause
	for _, c := range causes {
		if raised[c.key] {
			continue
		}
		if comment, ok := r.comment(c); ok && len(raised)+len(p.Comments) < maxComments {
			p.Comments = append(p.Comments, comment)
		} else {
			rest = append(rest, c)
		}
	}
	summary := r.summary(rest)
	if p.oldSummary == nil && len(rest) > 0 || p.oldSummary != nil && !r.Incomplete && p.oldSummary.Body != summary {
		p.Summary = summary
	}
	return p
}

// Publish writes the plan. It reports whether the token had the right to resolve the mended threads.
func (p *Plan) Publish(ctx context.Context, f forge.Forge) (resolved bool, err error) {
	if len(p.Comments) > 0 {
		if err := f.Review(ctx, p.review.Request, p.Comments); err != nil {
			return false, err
		}
	}
	switch {
	case p.Summary == "":
	case p.oldSummary == nil:
		err = f.Say(ctx, p.Summary)
	default:
		err = f.Edit(ctx, *p.oldSummary, p.Summary)
	}
	if err != nil {
		return false, err
	}
	resolved = true
	for _, note := range p.Mended {
		// Resolving would fold away what a person replied.
		if resolved && !note.Answered {
			if err := f.Resolve(ctx, note); forge.Denied(err) {
				resolved = false
			} else if err != nil {
				return false, err
			}
		}
		// The new marker keeps later runs off this thread, and lets the cause be raised anew if it returns.
		if err := f.Edit(ctx, note, p.review.mended(note.Body)); err != nil {
			return false, err
		}
	}
	return resolved, nil
}

// String shows the plan to a person.
func (p *Plan) String() string {
	var text strings.Builder
	for _, c := range p.Comments {
		lines := fmt.Sprint(c.Line)
		if c.LastLine > c.Line {
			lines += fmt.Sprint("-", c.LastLine)
		}
		fmt.Fprintf(&text, "=== comment on %s:%s\n%s\n\n", oneLine(c.Path), lines, withoutMarker(c.Body("suggestion")))
	}
	if p.Summary != "" {
		fmt.Fprintf(&text, "=== summary\n%s\n\n", withoutMarker(p.Summary))
	}
	for _, note := range p.Mended {
		fmt.Fprintf(&text, "=== mended\n%s\n\n", headlineOf(note.Body))
	}
	return text.String()
}
