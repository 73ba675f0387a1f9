// Package flow reaches its effects through indirect control flow.
package flow

import (
	"reflect"
	"sync"
	"time"

	"fixtures.test/effects/notify"
	"fixtures.test/effects/tool"
)

var (
	announce, compute sync.Once
	announceErr       error
	squares           []int
)

// Announce tells the pager service on the first call.
func Announce() error {
	announce.Do(func() { announceErr = notify.Alert("started") })
	return announceErr
}

// Square looks n up in a table built on the first call.
func Square(n int) int {
	compute.Do(func() {
		for i := range 10 {
			squares = append(squares, i*i)
		}
	})
	return squares[n]
}

// Each calls f for every word until it fails.
func Each(words []string, f func(string) error) error {
	for _, w := range words {
		if err := f(w); err != nil {
			return err
		}
	}
	return nil
}

// Source produces a value.
type Source[T any] interface{ Value() (T, error) }

// Or returns the value of s, or the fallback.
func Or[T any, S Source[T]](s S, fallback T) T {
	v, err := s.Value()
	if err != nil {
		return fallback
	}
	return v
}

// Fixed is a Source of one value.
type Fixed[T any] struct{ V T }

// Value returns f.V.
func (f Fixed[T]) Value() (T, error) { return f.V, nil }

// Installed is a Source of the external program's version.
type Installed struct{}

// Value asks the program.
func (Installed) Value() (string, error) { return tool.Version() }

// Countdown pauses at every step and returns the number of steps.
func Countdown(n int) int {
	if n == 0 {
		return 0
	}
	return step(n)
}

func step(n int) int {
	steps := Countdown(n - 1)
	time.Sleep(time.Millisecond)
	return steps + 1
}

// Even reports whether a natural number is even.
func Even(n int) bool { return n == 0 || odd(n-1) }

func odd(n int) bool { return n != 0 && Even(n-1) }

// AlertLater delivers an alert in the background.
func AlertLater(msg string) <-chan error {
	done := make(chan error, 1)
	go func() { done <- notify.Alert(msg) }()
	return done
}

// PreviewLater prepares an alert in the background.
func PreviewLater(msg string) <-chan string {
	done := make(chan string, 1)
	go func() { done <- notify.Preview(msg) }()
	return done
}

// Invoke calls a method by name and returns its first result.
func Invoke(receiver any, method string) any {
	return reflect.ValueOf(receiver).MethodByName(method).Call(nil)[0].Interface()
}
