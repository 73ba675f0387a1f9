package effects

import "testlint/analyzers/effects/internal/stdlib"

// A Kind names an effect. A colon marks a contained form.
type Kind = stdlib.Kind

// The kinds of effect.
const (
	Net         = stdlib.Net
	NetLoopback = stdlib.NetLoopback
	Read        = stdlib.Read
	ReadTemp    = stdlib.ReadTemp
	ReadFixture = stdlib.ReadFixture
	Write       = stdlib.Write
	WriteTemp   = stdlib.WriteTemp
	Exec        = stdlib.Exec
	EnvRead     = stdlib.EnvRead
	EnvWrite    = stdlib.EnvWrite
	EnvRestored = stdlib.EnvRestored
	Sleep       = stdlib.Sleep
	Unknown     = stdlib.Unknown
)

// Kinds returns every kind, in the order of reports.
func Kinds() []Kind { return stdlib.Kinds() }
