package notify_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/notify"
)

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestDefaultTransport(t *testing.T) {
	_, err := notify.NewClient().Status() // want "effect-net"
	assert.Error(t, err)
}

func TestFakeRoundTripper(t *testing.T) {
	fake := roundTripFunc(func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusTeapot, Body: http.NoBody}, nil
	})
	c := &notify.Client{BaseURL: "http://status.invalid", HTTP: &http.Client{Transport: fake}}
	got, err := c.Status()
	require.NoError(t, err)
	assert.Equal(t, http.StatusTeapot, got)
}

func TestRoundTripperWrapsTheRealOne(t *testing.T) {
	wrapper := roundTripFunc(func(r *http.Request) (*http.Response, error) {
		return http.DefaultTransport.RoundTrip(r) // want "effect-net"
	})
	c := &notify.Client{BaseURL: "http://status.invalid", HTTP: &http.Client{Transport: wrapper}}
	_, err := c.Status()
	assert.Error(t, err)
}

func TestClientBuiltAndNeverUsed(t *testing.T) {
	assert.Equal(t, 5*time.Second, notify.NewClient().HTTP.Timeout)
}

func TestLocalServerReplacesDefaultURL(t *testing.T) {
	srv := httptest.NewServer(http.HandlerFunc(notify.Healthy))
	defer srv.Close()
	c := notify.NewClient()
	c.BaseURL = srv.URL
	got, err := c.Status()
	require.NoError(t, err)
	assert.Equal(t, http.StatusNoContent, got)
}

func TestLocalServerWhoseHandlerReadsSystemFile(t *testing.T) {
	srv := httptest.NewServer(http.HandlerFunc(notify.Configured))
	defer srv.Close()
	got, err := (&notify.Client{BaseURL: srv.URL, HTTP: srv.Client()}).Status() // want "effect-file"
	require.NoError(t, err)
	assert.Equal(t, http.StatusServiceUnavailable, got)
}

func TestRecorderAndParsers(t *testing.T) {
	rec := httptest.NewRecorder()
	notify.Healthy(rec, httptest.NewRequest("GET", "http://status.invalid/", nil))
	assert.Equal(t, http.StatusNoContent, rec.Code)
	assert.Empty(t, http.Header{}.Get("Location"))
	assert.True(t, net.ParseIP("127.0.0.1").IsLoopback())
}
