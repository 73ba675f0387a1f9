package state

import "sync"

type Stack struct {
	mu    sync.Mutex
	items []int
	mode  mode
}

type mode int

const open mode = 1

var limit = 10

func Of(items ...int) *Stack { return &Stack{items: items} }

func (s *Stack) Push(n int) { s.items, s.mode = append(s.items, n), open }

func (s *Stack) Len() int { return len(s.items) }

func (s *Stack) reset() { s.items = nil }
