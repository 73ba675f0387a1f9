package mainstub_test

import (
	"net"
	"testing"

	"fixtures.test/effects/service"
)

func TestMain(m *testing.M) {
	service.LookupHost = func(string) ([]string, error) { return nil, nil }
	defer func() { service.LookupHost = net.LookupHost }()
	m.Run()
}

func TestPutsBackTheRealOne(t *testing.T) {
	service.LookupHost = net.LookupHost
	service.Known("pager.invalid") // want "set service.LookupHost to a fake"
}

func TestUsesTheStubOfMain(t *testing.T) { service.Known("pager.invalid") }
