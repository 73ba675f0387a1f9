// Package kit is a project's own library for tests.
package kit

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/mock"
)

// Verify verifies mocks.
func Verify(t *testing.T, mocks ...any) { mock.AssertExpectationsForObjects(t, mocks...) }

// Mailer is a testify mock, written by hand.
type Mailer struct{ mock.Mock }

// NewMailer returns a mock that does not verify itself.
func NewMailer() *Mailer { return &Mailer{} }

func (m *Mailer) Send(to string) error     { return m.Called(to).Error(0) }
func (m *Mailer) Flush()                   { m.Called() }
func (m *Mailer) Validate(to string) error { return m.Called(to).Error(0) }
func (m *Mailer) Accepts(to string) error  { return m.Called(to).Error(0) }
func (m *Mailer) Close()                   { m.Called() }
func (m *Mailer) Warn(msg string)          { m.Called(msg) }
func (m *Mailer) Attach(v any)             { m.Called(v) }

func (m *Mailer) Create(to string) (int, error) {
	args := m.Called(to)
	return args.Int(0), args.Error(1)
}

func (m *Mailer) Post(r *http.Request) (*http.Response, error) {
	args := m.Called(r)
	return args.Get(0).(*http.Response), args.Error(1)
}
