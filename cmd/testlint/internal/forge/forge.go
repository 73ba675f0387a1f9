// Package forge says what the review bot needs from a code host, and how to talk to one.
package forge

import (
	"context"

	"testlint/cmd/testlint/internal/changes"
)

// A Forge is one pull or merge request.
type Forge interface {
	// Request describes its newest version.
	Request(ctx context.Context) (*Request, error)
	// Notes returns the comments that the token's own user started, oldest first.
	Notes(ctx context.Context) ([]Note, error)
	// Review starts a thread for each comment.
	Review(ctx context.Context, request *Request, comments []Comment) error
	// Say adds a comment that belongs to no line.
	Say(ctx context.Context, body string) error
	// Edit replaces a note's text.
	Edit(ctx context.Context, note Note, body string) error
	// Resolve closes a note's thread.
	Resolve(ctx context.Context, note Note) error
}

// A Request is one version of a pull or merge request.
type Request struct {
	Head  string       // the commit to review
	Base  string       // a commit from which git finds where the branch forked
	Start string       // the tip of the target branch, for GitLab's positions
	Diff  changes.Diff // what the forge shows, and so where it takes comments
}

// A Note is a comment that is already there.
type Note struct {
	ID       int64
	Thread   string // empty if the note belongs to no line
	Body     string
	Resolved bool
	Answered bool // the thread holds a reply
}

// A Comment is about the lines from Line to LastLine, which lie in one hunk.
type Comment struct {
	Path           string
	Line, LastLine int
	Text           string
	Suggestion     *string // whole lines that replace those; free of code fences
}

// Body returns the Markdown of a comment. Forges differ in the info string of a suggestion's fence.
func (c Comment) Body(info string) string {
	if c.Suggestion == nil {
		return c.Text
	}
	return c.Text + "\n\n```" + info + "\n" + *c.Suggestion + "```"
}
