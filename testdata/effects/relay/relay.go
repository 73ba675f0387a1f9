// Package relay frames messages and hands them on.
package relay

import "fixtures.test/effects/wire"

// Forward delivers a message.
func Forward(addr, msg string) error { return wire.Send(addr, Encode(msg)) }

// Encode returns what Forward would deliver.
func Encode(msg string) string { return wire.Frame(msg) }
