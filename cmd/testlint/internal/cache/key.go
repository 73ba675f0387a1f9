package cache

import (
	"crypto/sha256"
	"encoding/binary"
)

// A Key is a hash of inputs.
type Key [sha256.Size]byte

// Sum returns the key of some content.
func Sum(data []byte) Key { return sha256.Sum256(data) }

// With returns a key that also depends on the strings.
func (k Key) With(parts ...string) Key {
	data := append(make([]byte, 0, 512), k[:]...)
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return Sum(data)
}

// And returns a key that also depends on another.
func (k Key) And(other Key) Key { return k.With(string(other[:])) }
