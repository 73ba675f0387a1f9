package registry_test

import (
	"testing"

	"fixtures.test/effects/registry"
	"fixtures.test/effects/registry/remote"
)

func TestEntryOfAnotherPackage(t *testing.T) {
	registry.Open(remote.Scheme) // want "effect-net"
}

func TestOtherEntry(t *testing.T) { registry.Open("memory") }
