package assertions

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/prose"
)

var expectedName = compile(`^(wants?|wanted|exp|expects?|expected)\b|^err(or)? (msg|message|text|str|string|contains)$`)

// expected reports whether a variable or field is named as an expected value is.
func expected(v *types.Var) bool { return v != nil && expectedName.matches(prose.Spaced(v.Name())) }

// tables holds the rows of the test files' tables.
type tables struct {
	all    []*table
	byType typeutil.Map // from a row's struct to its *table
}

// A table is all rows of one struct type. Identical types count as one, though their fields are distinct objects.
type table struct {
	row     *types.Struct
	columns []*column
	whole   bool // a row goes where any field may be read
}

// A column is one field of a table.
type column struct {
	table  *table
	field  *types.Var
	values []ast.Expr         // the ones that are not zero
	reads  []inspector.Cursor // selector expressions
}

func (s *source) allTables() *tables {
	if s.tables != nil {
		return s.tables
	}
	s.tables = &tables{}
	for lit, at := range nodes[*ast.CompositeLit](s.root) {
		if row := structOf(s.info.TypeOf(lit)); row != nil && row.NumFields() > 0 && s.inTestFiles(row.Field(0)) && s.isRow(at) {
			t := s.tables.add(row)
			for field, value := range s.fields(lit) {
				if value != nil {
					t.columns[field].values = append(t.columns[field].values, value)
				}
			}
		}
	}
	if len(s.tables.all) > 0 {
		s.findReads()
	}
	return s.tables
}

func (ts *tables) add(row *types.Struct) *table {
	t, ok := ts.byType.At(row).(*table)
	if !ok {
		t = &table{row: row}
		for field := range row.Fields() {
			t.columns = append(t.columns, &column{table: t, field: field})
		}
		ts.all = append(ts.all, t)
		ts.byType.Set(row, t)
	}
	return t
}

// structOf returns the struct that a type is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	row, _ := t.Underlying().(*types.Struct)
	return row
}

// isRow reports whether a literal is an element of a slice, array or map literal.
func (s *source) isRow(at inspector.Cursor) bool {
	for role(at) == edge.UnaryExpr_X || role(at) == edge.KeyValueExpr_Value {
		at = at.Parent()
	}
	return role(at) == edge.CompositeLit_Elts && structOf(s.info.TypeOf(at.Parent().Node().(ast.Expr))) == nil
}

func (s *source) isTableRow(v *types.Var) bool {
	row := structOf(v.Type())
	return row != nil && s.allTables().byType.At(row) != nil
}

// fields returns the values that a struct literal gives to its fields, by index; nil where that is zero.
func (s *source) fields(lit *ast.CompositeLit) []ast.Expr {
	all := slices.Collect(structOf(s.info.TypeOf(lit)).Fields())
	values := make([]ast.Expr, len(all))
	for i, value := range lit.Elts {
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			i, value = slices.IndexFunc(all, func(f *types.Var) bool { return f.Name() == types.ExprString(pair.Key) }), pair.Value
		}
		if i >= 0 && !s.zero(value) {
			values[i] = value
		}
	}
	return values
}

func (s *source) zero(e ast.Expr) bool {
	tv := s.info.Types[s.unconverted(e)]
	if lit, ok := ast.Unparen(e).(*ast.CompositeLit); ok {
		return len(lit.Elts) == 0
	}
	return tv.IsNil() || tv.Value != nil && (tv.Value.Kind() == constant.Float && constant.Sign(tv.Value) == 0 || slices.Contains([]string{`""`, "0", "false"}, tv.Value.ExactString()))
}

func (s *source) findReads() {
	for at := range s.root.Preorder() {
		e, ok := at.Node().(ast.Expr)
		if !ok {
			continue
		}
		if col := s.column(e); col != nil && role(at) != edge.AssignStmt_Lhs {
			col.reads = append(col.reads, at)
		}
		if tv := s.info.Types[e]; tv.IsValue() && !isBasic(tv.Type, ^0) && s.passedWhole(at, tv.Type) {
			s.tables.markWhole(tv.Type, map[types.Type]bool{})
		}
	}
}

// column returns the column that an expression such as tc.want reads, or nil.
func (s *source) column(e ast.Expr) *column {
	sel, ok := e.(*ast.SelectorExpr)
	if !ok || s.info.Selections[sel] == nil || s.info.Selections[sel].Kind() != types.FieldVal {
		return nil
	}
	owner, path := s.info.Selections[sel].Recv(), s.info.Selections[sel].Index()
	for _, i := range path[:len(path)-1] {
		owner = structOf(owner).Field(i).Type()
	}
	if t, ok := s.allTables().byType.At(structOf(owner)).(*table); ok {
		return t.columns[path[len(path)-1]]
	}
	return nil
}

// passedWhole reports whether a value is compared, or stored as a type that does not show its fields.
func (s *source) passedWhole(at inspector.Cursor, t types.Type) bool {
	if binary, ok := at.Parent().Node().(*ast.BinaryExpr); ok {
		return (binary.Op == token.EQL || binary.Op == token.NEQ) && !s.info.Types[binary.X].IsNil() && !s.info.Types[binary.Y].IsNil()
	}
	to := checks.Destination(s.info, at)
	if to == nil {
		return role(at) == edge.IndexExpr_Index
	}
	if call, callee := s.callee(asExpr(at.Parent().Node())); call != nil {
		if fn, ok := callee.(*types.Func); ok && (!s.inTestFiles(fn) || fn.Signature().TypeParams().Len() > 0) {
			return true
		}
	}
	return types.IsInterface(to) && !types.IsInterface(t) || structOf(to) != nil && structOf(t) != nil && !types.Identical(structOf(to), structOf(t))
}

func asExpr(n ast.Node) ast.Expr {
	e, _ := n.(ast.Expr)
	return e
}

func (ts *tables) markWhole(t types.Type, seen map[types.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != ts.all[0].row.Field(0).Pkg() && named.TypeArgs() == nil {
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		if found, ok := ts.byType.At(u).(*table); ok {
			found.whole = true
		}
		for field := range u.Fields() {
			ts.markWhole(field.Type(), seen)
		}
	case *types.Map:
		ts.markWhole(u.Key(), seen)
		ts.markWhole(u.Elem(), seen)
	case interface{ Elem() types.Type }:
		ts.markWhole(u.Elem(), seen)
	}
}

// private reports whether all that can read a column is in sight.
func (s *source) private(col *column) bool {
	if col.table.whole {
		return false
	}
	local := !slices.ContainsFunc(col.values, func(e ast.Expr) bool { return s.Inventory.TestAt(e.Pos()) == nil })
	if first := s.checks.Mentions(col.field); local && len(first) > 0 && s.Inventory.TestAt(first[0].Node().Pos()) != nil {
		return true
	}
	return !s.Inventory.NamedNextDoor(col.field.Name())
}
