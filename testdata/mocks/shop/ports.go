// Package shop is a small service whose collaborators the tests replace with mocks.
package shop

import (
	"context"
	"time"
)

// Catalog is mocked by every generator.
type Catalog interface {
	GetPrice(ctx context.Context, sku string) (int, error)
	Remove(ctx context.Context, sku string) error
}

// Registry has methods of every role.
type Registry interface {
	Currency() string
	Catalog(name string) Catalog
	GetOrCreate(sku string) (int, error)
	Load(sku string) (int, error)
	Finalize() int
	Begin() context.Context
	Debug(msg string)
	Print(msg string)
}

// Clock tells the time.
type Clock interface {
	Now() time.Time
	NewTimer(d time.Duration) Timer
}

// Timer is a pending deadline.
type Timer interface {
	Stop() bool
}

// Stream is a source of bytes.
type Stream interface {
	Read(p []byte) (int, error)
}
