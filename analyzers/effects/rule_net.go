package effects

import "testlint/analyzers/internal/rule"

var netRule = effectRule{
	certainty: Likely,
	objects:   oneOf(Net),
	Rule: rule.Rule{
		ID:      "effect-net",
		Preset:  rule.Default,
		Summary: "A unit test reaches the network.",
		Why: "A test that resolves a name, dials another machine or listens on all interfaces fails when the network does, " +
			"and cannot run in a sandbox. Fake the function that the finding names, or serve the answer from `httptest`.",
		LeavesAlone: []string{
			"`httptest`, 127.0.0.1, `localhost`, a dial to `:port` and unix sockets.",
			"A client that is built and never used, or whose transport is a fake.",
			"An address whose origin is not known.",
		},
		Example: rule.Example{
			Code: `package shop

import "net/http"

// Up reports whether a service answers.
func Up(c *http.Client, url string) bool {
	resp, err := c.Get(url + "/health")
	return err == nil && resp.Body.Close() == nil
}
`,
			Bad: `package shop_test

import (
	"net/http"
	"testing"

	"example.com/shop"
)

func TestUp(t *testing.T) {
	if !shop.Up(http.DefaultClient, "https://status.example.com") {
		t.Error("the service is down")
	}
}
`,
			Good: `package shop_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"example.com/shop"
)

func TestUp(t *testing.T) {
	srv := httptest.NewServer(http.NotFoundHandler())
	defer srv.Close()
	if !shop.Up(srv.Client(), srv.URL) {
		t.Error("the service is down")
	}
}
`,
		},
	},
}
