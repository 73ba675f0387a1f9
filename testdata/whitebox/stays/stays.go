// Package stays has one test file for each reason to stay inside.
package stays

type Stack struct {
	Name  string
	items []int
}

func Of(items ...int) *Stack { return &Stack{items: items} }

func (s *Stack) depth() int { return len(s.items) }

func clamp(n int) int { return max(n, 0) }

func Depth(v any) int {
	if d, ok := v.(interface{ depth() int }); ok {
		return d.depth()
	}
	return 0
}

func Move(struct{ dx, dy int }) {}

var Level int

func init() { Level = 1 }
