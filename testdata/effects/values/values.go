// Package values moves functions and paths in every way that Go has.
package values

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// Nap sleeps, and Wake does not.
func Nap()  { time.Sleep(time.Millisecond) }
func Wake() {}

type Waiter interface{ Wait() }

type Slow struct{}
type Fast struct{}

func (Slow) Wait()  { Nap() }
func (*Fast) Wait() {}

// Outer gets its method through two embedded fields.
type Outer struct{ *Inner }
type Inner struct{ Waiter }

func Await(w Waiter) { w.Wait() }

// Work hands a job to a goroutine that is already waiting.
func Work(job func()) {
	jobs, done := make(chan func()), make(chan struct{})
	go func() {
		defer close(done)
		for j := range jobs {
			j()
		}
	}()
	jobs <- job
	close(jobs)
	<-done
}

var commands = map[string]func(){"nap": Nap, "wake": Wake}

func Dispatch(name string) { commands[name]() }

func Switch(name string) {
	switch name {
	case "doze":
		fallthrough
	case "nap":
		Nap()
	case "wipe":
		os.Clearenv()
	default:
		Wake()
	}
}

func Kind(v any) {
	switch v := v.(type) {
	case Waiter:
		v.Wait()
	case string:
		Nap()
	}
}

type Client struct {
	wait    func()
	retries int
}

type Option func(*Client)

func WithWait(f func()) Option { return func(c *Client) { c.wait = f } }
func WithRetries(n int) Option { return func(c *Client) { c.retries = n } }

func New(opts ...Option) *Client {
	c := &Client{wait: Nap}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

func (c *Client) Pause() { c.wait() }

func (c *Client) Try(f func() error) (err error) {
	for attempt := 0; attempt <= c.retries; attempt++ {
		if attempt > 0 {
			c.wait()
		}
		if err = f(); err == nil {
			break
		}
	}
	return err
}

func Deferred(f func()) { defer f() }

func Each(fs ...func()) iter.Seq[func()] {
	return func(yield func(func()) bool) {
		for _, f := range fs {
			if !yield(f) {
				return
			}
		}
	}
}

func Reversed(fs []func()) {
	for _, f := range slices.Backward(fs) {
		f()
	}
}

type Box[T any] struct{ items []T }

func (b *Box[T]) Put(v T) { b.items = append(b.items, v) }
func (b *Box[T]) Top() T  { return b.items[len(b.items)-1] }

type key struct{}

func WithWaiter(ctx context.Context, w Waiter) context.Context {
	return context.WithValue(ctx, key{}, w)
}

func FromContext(ctx context.Context) {
	if w, ok := ctx.Value(key{}).(Waiter); ok {
		w.Wait()
	}
}

func Shared(f func()) {
	var m sync.Map
	m.Store("f", f)
	v, _ := m.Load("f")
	v.(func())()
}

func Goto(f func()) {
	if f != nil {
		goto call
	}
	return
call:
	f()
}

func Recovering(f func()) {
	defer func() {
		if recover() != nil {
			Nap()
		}
	}()
	f()
}

var ErrName = errors.New("no name")

func Save(dir, name string) error {
	if name == "" {
		return ErrName
	}
	return os.WriteFile(filepath.Join(dir, name), nil, 0o600)
}

func SaveAtHome() error {
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	return Save(home, ".values")
}

func Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /slow/{id}", func(http.ResponseWriter, *http.Request) { Nap() })
	mux.HandleFunc("/fast", func(_ http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Delay") != "" {
			Nap()
		}
	})
	return mux
}

func Ping(driver, source string) error {
	db, err := sql.Open(driver, source)
	if err != nil {
		return err
	}
	return db.Ping()
}

func Serve(l net.Listener) {
	for {
		conn, err := l.Accept()
		if err != nil {
			Nap()
			continue
		}
		_ = conn.Close()
	}
}

func Listen(ip net.IP) (net.Listener, error) { return net.ListenTCP("tcp", &net.TCPAddr{IP: ip}) }

func Janitor() {
	go func() {
		for {
			Nap()
		}
	}()
}

func Poll(ready func() bool) {
	for range 3 {
		if ready() {
			return
		}
		Nap()
	}
}
