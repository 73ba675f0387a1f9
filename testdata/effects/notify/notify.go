// Package notify alerts operators.
package notify

import (
	"net/http"
	"time"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/relay"
)

// Alert tells the pager service.
func Alert(msg string) error { return AlertAt("pager.invalid:7000", msg) }

// AlertAt tells the service at addr.
func AlertAt(addr, msg string) error { return relay.Forward(addr, "alert: "+msg) }

// Preview returns the text of an alert.
func Preview(msg string) string { return relay.Encode("alert: " + msg) }

// Client asks a status service.
type Client struct {
	BaseURL string
	HTTP    *http.Client
}

// NewClient returns a client for the public service.
func NewClient() *Client {
	return &Client{BaseURL: "http://status.invalid", HTTP: &http.Client{Timeout: 5 * time.Second}}
}

// Status returns the service's status code.
func (c *Client) Status() (int, error) {
	resp, err := c.HTTP.Get(c.BaseURL + "/status")
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}

// Healthy answers from memory.
func Healthy(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

// Configured answers from the system's configuration file.
func Configured(w http.ResponseWriter, _ *http.Request) {
	if _, err := conf.System(); err != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
