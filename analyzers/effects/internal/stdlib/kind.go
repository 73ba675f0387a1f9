package stdlib

import (
	"slices"
	"strings"
)

// A Kind names an effect. A colon marks a contained form.
type Kind string

// The kinds of effect.
const (
	Net         Kind = "net"
	NetLoopback Kind = "net:loopback"
	Read        Kind = "fs-read"
	ReadTemp    Kind = "fs-read:temp"
	ReadFixture Kind = "fs-read:fixture"
	Write       Kind = "fs-write"
	WriteTemp   Kind = "fs-write:temp"
	Exec        Kind = "exec"
	EnvRead     Kind = "env-read"
	EnvWrite    Kind = "env-write"
	EnvRestored Kind = "env-write:restored"
	Sleep       Kind = "sleep"
	Unknown     Kind = "unknown"
)

// Kinds returns every kind, in the order of reports.
func Kinds() []Kind {
	return []Kind{Net, NetLoopback, Read, ReadTemp, ReadFixture, Write, WriteTemp, Exec, EnvRead, EnvWrite, EnvRestored, Sleep, Unknown}
}

// Escapes reports whether a default rule objects to the effect.
func (k Kind) Escapes() bool {
	return slices.Contains([]Kind{Net, Read, Write, Exec, EnvWrite, Sleep}, k)
}

// Contained reports whether the effect stays within what the test made or owns.
func (k Kind) Contained() bool { return strings.Contains(string(k), ":") }
