package state

import (
	"reflect"
	"testing"
)

func TestChecksField(t *testing.T) {
	s := Of()
	s.Push(7)
	if len(s.items) != 1 || s.mode != open { // want `TestChecksField drives the exported API, then asserts on the unexported field items`
		t.Errorf("items = %v", s.items)
	}
}

func TestChecksThroughVariableUnderLock(t *testing.T) {
	s := Of(1)
	s.mu.Lock()
	got := s.items // want `unexported field items`
	s.mu.Unlock()
	for _, item := range got {
		if item != 1 {
			t.Error(item)
		}
	}
}

func TestComparesWithLiteral(t *testing.T) {
	want := &Stack{items: []int{1}} // want `unexported field items`
	if got := Of(1); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLiteralOnlyArranges(t *testing.T) {
	s := &Stack{items: []int{7}}
	if s.Len() != 1 {
		t.Error(s.Len())
	}
}

func TestSetsField(t *testing.T) {
	s := Of()
	s.mode = open
	if len(s.items) != 0 {
		t.Error(s)
	}
}

func TestSetsVariable(t *testing.T) {
	limit = 1
	if s := Of(); len(s.items) != 0 {
		t.Error(s)
	}
}

func emptied() *Stack {
	s := Of(1)
	s.reset()
	return s
}

func TestHelperCallsUnexportedMethod(t *testing.T) {
	if s := emptied(); len(s.items) != 0 {
		t.Error(s)
	}
}

func TestPassesFieldToTheCode(t *testing.T) {
	if s := Of(1); Of(s.items...).Len() != 1 {
		t.Error(s)
	}
}

func TestFieldOnlyInMessage(t *testing.T) {
	if s := Of(1); s.Len() != 1 {
		t.Errorf("items = %v", s.items)
	}
}

func TestCallsNothing(t *testing.T) {
	var s Stack
	if s.items != nil {
		t.Error(s.items)
	}
}

func TestOwnField(t *testing.T) {
	row := struct{ want int }{1}
	if Of(1).Len() != row.want {
		t.Error(row)
	}
}
