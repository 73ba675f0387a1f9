package inventory

import (
	"go/ast"
	"reflect"
	"sync"

	"golang.org/x/tools/go/ast/inspector"
)

// cursors indexes the nodes of each type that has been asked for.
type cursors struct {
	mu     sync.Mutex
	byType map[reflect.Type]map[ast.Node]inspector.Cursor
}

// Cursor finds a node of the test files. Root.FindNode would search them all each time.
func (inv *Inventory) Cursor(node ast.Node) (inspector.Cursor, bool) {
	c, t := &inv.cursors, reflect.TypeOf(node)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byType[t] == nil && node != nil {
		if c.byType == nil {
			c.byType = map[reflect.Type]map[ast.Node]inspector.Cursor{}
		}
		c.byType[t] = map[ast.Node]inspector.Cursor{}
		for at := range inv.Root.Preorder(node) {
			c.byType[t][at.Node()] = at
		}
	}
	at, ok := c.byType[t][node]
	return at, ok
}
