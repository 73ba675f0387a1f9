package service_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/notify"
	"fixtures.test/effects/service"
)

func TestInterfaceWithRealImplementation(t *testing.T) {
	assert.Equal(t, "Hello, Ada", service.NewGreeter(service.DiskStore{}).Greet("Ada")) // want "effect-file"
}

func TestInterfaceWithFakeImplementation(t *testing.T) {
	assert.Equal(t, "Hi, Ada", service.NewGreeter(service.MapStore{"greeting": "Hi"}).Greet("Ada"))
}

func TestFunctionFieldLeftNil(t *testing.T) {
	assert.Error(t, (&service.Mailer{}).Deliver("disk full")) // want "effect-net"
}

func TestFunctionFieldSet(t *testing.T) {
	var sent string
	m := &service.Mailer{Send: func(msg string) error { sent = msg; return nil }}
	require.NoError(t, m.Deliver("disk full"))
	assert.Equal(t, "disk full", sent)
}

func TestPackageVariableLeftReal(t *testing.T) {
	assert.False(t, service.Known("pager.invalid")) // want "effect-net"
}

func TestPackageVariableStubbed(t *testing.T) {
	saved := service.LookupHost
	t.Cleanup(func() { service.LookupHost = saved })
	service.LookupHost = func(string) ([]string, error) { return []string{"127.0.0.1"}, nil }
	assert.True(t, service.Known("pager.invalid"))
}

func TestGuardedHookInjected(t *testing.T) {
	assert.Equal(t, 4, service.Job{OnDone: notify.Alert}.Run(2)) // want "effect-net"
}

func TestGuardedHookLeftNil(t *testing.T) {
	assert.Equal(t, 4, service.Job{}.Run(2))
}

func TestOptionFlagSet(t *testing.T) {
	assert.True(t, service.Check(2, service.Options{Announce: true})) // want "effect-net"
}

func TestOptionFlagLeftOff(t *testing.T) {
	assert.True(t, service.Check(2, service.Options{}))
}

func TestFunctionalOptionGiven(t *testing.T) {
	assert.Equal(t, 1, service.NewCounter(service.Throttled()).Step()) // want "effect-sleep"
}

func TestFunctionalOptionLeftOut(t *testing.T) {
	assert.Equal(t, 1, service.NewCounter().Step())
}

func TestDialBehindVariableTheTestLeavesAlone(t *testing.T) {
	assert.Equal(t, "audit: login", service.Audit("login"))
}
