// Package service offers the usual places to put a fake.
package service

import (
	"net"
	"os"
	"path/filepath"
	"time"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/notify"
)

// Store holds settings.
type Store interface {
	Get(key string) (string, error)
}

// DiskStore keeps settings in the system's directory.
type DiskStore struct{}

// Get reads the file named key.
func (DiskStore) Get(key string) (string, error) {
	return conf.Read(filepath.Join(conf.SystemDir, key))
}

// MapStore keeps settings in a map.
type MapStore map[string]string

// Get returns the entry for key.
func (m MapStore) Get(key string) (string, error) { return m[key], nil }

// Greeter greets in the configured way.
type Greeter struct{ store Store }

// NewGreeter returns a Greeter that takes its words from s.
func NewGreeter(s Store) *Greeter { return &Greeter{store: s} }

// Greet greets someone.
func (g *Greeter) Greet(name string) string {
	word, err := g.store.Get("greeting")
	if err != nil {
		word = "Hello"
	}
	return word + ", " + name
}

// Mailer sends messages, by default to the pager service.
type Mailer struct{ Send func(msg string) error }

// Deliver sends one message.
func (m *Mailer) Deliver(msg string) error {
	send := m.Send
	if send == nil {
		send = notify.Alert
	}
	return send(msg)
}

// LookupHost resolves names.
var LookupHost = net.LookupHost

// Known reports whether a host has an address.
func Known(host string) bool {
	addrs, err := LookupHost(host)
	return err == nil && len(addrs) > 0
}

// Job does work and may announce it.
type Job struct{ OnDone func(msg string) error }

// Run doubles n.
func (j Job) Run(n int) int {
	if j.OnDone != nil {
		_ = j.OnDone("done")
	}
	return 2 * n
}

// Options tune Check.
type Options struct{ Announce bool }

// Check reports whether n is even.
func Check(n int, opts Options) bool {
	if opts.Announce {
		_ = notify.Alert("checked")
	}
	return n%2 == 0
}

// Counter counts, slowly if asked to.
type Counter struct {
	throttled bool
	n         int
}

// Throttled makes a Counter wait before each step.
func Throttled() func(*Counter) { return func(c *Counter) { c.throttled = true } }

// NewCounter applies the options.
func NewCounter(opts ...func(*Counter)) *Counter {
	c := &Counter{}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

// Step returns the next number.
func (c *Counter) Step() int {
	if c.throttled {
		time.Sleep(time.Millisecond)
	}
	c.n++
	return c.n
}

// Audit returns its message and, if the operator asks for it, announces it.
func Audit(msg string) string {
	if os.Getenv("CASES_AUDIT") == "pager" {
		_ = notify.Alert(msg)
	}
	return "audit: " + msg
}
