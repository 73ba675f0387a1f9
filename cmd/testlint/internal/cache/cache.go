// Package cache keeps work on disk, under keys made from all that the work depends on.
//
// Nothing but Clean can fail: a cache that is missing, corrupt, read-only or full only misses.
package cache

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	disk "honnef.co/go/tools/lintcmd/cache"
)

// A Cache holds the entries of one build of testlint. It is safe for concurrent use, also among processes.
type Cache struct {
	disk   *disk.DiskCache // nil if there is no usable directory
	build  Key
	frozen atomic.Bool
}

// Dir returns the directory that holds the entries. It lies one level
// below TESTLINT_CACHE, so that nothing in it can be anyone else's.
func Dir() (string, error) {
	parent := os.Getenv("TESTLINT_CACHE")
	if parent == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no cache directory: %w, nor TESTLINT_CACHE", err)
		}
		parent = filepath.Join(user, "testlint")
	}
	return filepath.Abs(filepath.Join(parent, "testlint-entries"))
}

// Clean removes all entries.
func Clean() error {
	dir, err := Dir()
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

// Open returns the user's cache.
func Open() *Cache {
	dir, err := Dir()
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return &Cache{}
	}
	build, err := thisBuild()
	if err != nil {
		return &Cache{}
	}
	entries, err := disk.Open(dir)
	if err != nil {
		return &Cache{}
	}
	return &Cache{disk: entries, build: build}
}

// thisBuild identifies the running program by its content. A checksum
// tells builds apart as well as a hash would, in a fraction of the time.
func thisBuild() (Key, error) {
	name, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	file, err := os.Open(name)
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = file.Close() }()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, file)
	return Key{}.With(fmt.Sprint(size, sum.Sum32())), err
}

// Close drops the entries that went unused for five days. It looks at most once a day.
func (c *Cache) Close() {
	if c.disk != nil {
		c.disk.Trim()
	}
}

// Freeze stops all writing. It is for when an input no longer matches the keys made from it.
func (c *Cache) Freeze() { c.frozen.Store(true) }

// Get returns an entry.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c.disk == nil {
		return nil, false
	}
	data, _, err := disk.GetBytes(c.disk, c.action(key))
	return data, err == nil
}

// Sum returns the Sum of an entry without reading it.
func (c *Cache) Sum(key Key) (Key, bool) {
	if c.disk == nil {
		return Key{}, false
	}
	entry, err := c.disk.Get(c.action(key))
	return Key(entry.OutputID), err == nil
}

// Put stores an entry if it can.
func (c *Cache) Put(key Key, data []byte) {
	if c.disk != nil && !c.frozen.Load() {
		_ = disk.PutBytes(c.disk, c.action(key), data)
	}
}

// Load decodes an entry that Encode made.
func Load[T any](c *Cache, key Key) (value T, ok bool) {
	data, ok := c.Get(key)
	return value, ok && Decode(data, &value) == nil
}

func (c *Cache) action(key Key) disk.ActionID { return disk.ActionID(c.build.And(key)) }

// Encode turns a value into an entry.
func Encode[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

// Decode reverses Encode.
func Decode[Pointer any](data []byte, into Pointer) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(into)
}
