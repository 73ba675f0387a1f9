package service

import "fixtures.test/drivers/store"

type Service struct{ store *store.Store }

func New() *Service      { return &Service{store.Remote()} }
func InMemory() *Service { return &Service{store.Local()} }

func (s *Service) Order() error { return s.store.Put() }
