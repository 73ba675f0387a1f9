// Package edges is tested by the near misses that public projects showed.
package edges

import (
	"errors"
	"io"
)

// ErrEmpty is returned for no text.
var ErrEmpty = errors.New("edges: empty")

// Options is what Parse makes.
type Options struct {
	Name  string
	Force bool
}

// Parse reads options.
func Parse(text string) (Options, error) {
	if text == "" {
		return Options{}, ErrEmpty
	}
	return Options{Name: text}, nil
}

// Queue counts what it is given.
type Queue struct {
	Size   int
	OnPush func()
}

// Push adds one.
func (q *Queue) Push() { q.grow() }

func (q *Queue) grow() { q.Size++ }

// Describe changes nothing.
func (q *Queue) Describe() {}

// Amount reads cents.
func Amount(string) (int, error) { return 0, errors.New("edges: bad amount") }

// Errors is a logger that looks like a test.
type Errors interface{ Errorf(string, ...any) }

// Serve blocks.
func Serve() error { return nil }

// Lend hands out options.
func (q *Queue) Lend() *Options { q.Size--; return &Options{} }

// Put takes options in.
func (q *Queue) Put(*Options) { q.Size++ }

// Named returns the queue, and changes nothing.
func (q *Queue) Named(string) *Queue { return q }

// Announce writes a text.
func Announce(w io.Writer, text string) { _, _ = io.WriteString(w, text) }

// Host differs from machine to machine.
func Host() string { return "" }

// Decode reads bytes.
func Decode([]byte) error { return nil }
