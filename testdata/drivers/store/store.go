package store

import "fixtures.test/drivers/wire"

type sender interface{ Send() error }

type Store struct{ sender sender }

func Remote() *Store { return &Store{wire.New()} }
func Local() *Store  { return &Store{discard{}} }

func (s *Store) Put() error { return s.sender.Send() }

type discard struct{}

func (discard) Send() error { return nil }
