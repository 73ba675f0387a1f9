package remote

import (
	"fixtures.test/effects/notify"
	"fixtures.test/effects/registry"
)

const Scheme = "remote"

func init() { registry.Register(Scheme, func() { _ = notify.Alert("opened") }) }
