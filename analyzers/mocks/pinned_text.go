package mocks

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var pinnedText = &rule.Rule{
	ID: "pinned-text", Family: rule.Mocks, Preset: rule.Default, Severity: rule.Warning,
	Summary: "A mock expects a copy of an SQL statement of the code under test, or the exact text of a debug log.",
	Why: "A copied statement shows only that two strings are equal. The test passes when the SQL is wrong, and fails when it is " +
		"reworded. Match a fragment that tells the statements apart, check the arguments and the result, and test the SQL itself " +
		"against a database.\n\n" +
		"The rule compares whole `SELECT`, `INSERT`, `UPDATE`, `DELETE` and `WITH` statements with the constant strings of the " +
		"package under test and of the packages of its module that it imports. It folds constants, also through `fmt.Sprintf`, " +
		"and ignores white space, the style of placeholders and the escapes of a regular expression.\n\n" +
		"The wording of a debug or trace log is for developers, and free to change. Accept any text.",
	LeavesAlone: []string{
		"Fragments, DDL, and SQL that the test supplies.",
		"A statement that the test names by the code's own constant: that cannot go stale.",
		"Logging adapters, tests that speak of logging, and printers whose text users read.",
	},
	Example: rule.Example{
		Code: `package shop

import "database/sql"

// Cancel marks an order as cancelled.
func Cancel(db *sql.DB, id int) error {
	_, err := db.Exec("UPDATE orders SET state = 'cancelled' WHERE id = ?", id)
	return err
}
`,
		Bad:  fmt.Sprintf(cancelTest, "`UPDATE orders SET state = 'cancelled' WHERE id = \\?`"),
		Good: fmt.Sprintf(cancelTest, `"UPDATE orders"`),
	},
	Requires: slices.Concat(scene.Requires, []*analysis.Analyzer{statementFacts}),
	Run: each(func(e subject) {
		if d, ok := e.pinnedText(); ok {
			e.report(d)
		}
	}),
}

const cancelTest = `package shop_test

import (
	"testing"

	"github.com/DATA-DOG/go-sqlmock"
	"github.com/stretchr/testify/require"

	"example.com/shop"
)

func TestCancel(t *testing.T) {
	db, mock, err := sqlmock.New()
	require.NoError(t, err)
	mock.ExpectExec(%s).
		WithArgs(7).WillReturnResult(sqlmock.NewResult(0, 1))

	require.NoError(t, shop.Cancel(db, 7))
	require.NoError(t, mock.ExpectationsWereMet())
}
`

func (e subject) pinnedText() (d rule.Diagnostic, ok bool) {
	if e.forbids() {
		return d, false
	}
	for _, expr := range e.exactTexts() {
		if e.always(func(s *scene.Scene) bool { return e.copiesStatement(s, expr) }) {
			return rule.Diagnostic{
				At:      expr,
				Message: e.Method + " must get a copy of the code's own SQL: the test fails when that is reworded, and passes when it is wrong",
				Help:    "match a fragment, such as the verb and the table, and test the statement against a database",
				Cause:   "the tests of " + e.pass.Inventory.Path + " copy its SQL",
			}, true
		}
		if level := e.logLevel(); (level == "debug" || level == "trace") && e.always(func(s *scene.Scene) bool { return e.pinsWording(s, expr) }) {
			return rule.Diagnostic{
				At:      expr,
				Message: fmt.Sprintf("%s must get this exact text, so the test fails when a %s message is reworded", e.Method, level),
				Help:    e.wildcard("text") + ", or give the code a logger that discards it",
				Cause:   "a mock expects the text of " + e.method(),
			}, true
		}
	}
	return d, false
}

// exactTexts returns the strings that the expectation matches as a whole.
func (e subject) exactTexts() (exprs []ast.Expr) {
	if e.Library.SQL() {
		// The Exec of a prepared statement only inherits it.
		if e.Statement != nil && slices.Contains(e.Call.Args, e.Statement) {
			exprs = append(exprs, e.Statement)
		}
		return exprs
	}
	for _, arg := range e.Args {
		if arg.Match == expectations.Equal && scene.IsString(e.pass.TypesInfo.TypeOf(arg.Operand)) {
			exprs = append(exprs, arg.Operand)
		}
	}
	return exprs
}

var runsSQL = regexp.MustCompile(`Query|Exec|Prepare|Select|Get|Raw`)

func (e subject) copiesStatement(s *scene.Scene, expr ast.Expr) bool {
	index := e.pass.ResultOf[statementFacts].(*facts.Index[statements])
	return slices.ContainsFunc(e.texts(s, expr), func(text string) bool {
		key := statementKey(text)
		// "Select a region from the list" is prose, unless it goes to a database.
		if key == "" || key[:4] != strings.ToUpper(key[:4]) && !e.Library.SQL() && !runsSQL.MatchString(e.Method) {
			return false
		}
		return !e.namesConstant(s, expr) && !e.inputsOf(s).hasText(text) && hasStatement(index, e.pass.Inventory.Path, key)
	})
}

var (
	aboutLogging   = regexp.MustCompile(`^log(s|ged|ging)$`)
	loggingPackage = regexp.MustCompile(`^log($|g|r|x|util|adapter)|log(s|ger|ging)$|^(s|z|zero)?log$`)
)

func (e subject) pinsWording(s *scene.Scene, expr ast.Expr) bool {
	// One word is a tag or a key, and not a message.
	isWording := func(text string) bool { return strings.Contains(text, " ") && !e.inputsOf(s).hasText(text) }
	return !loggingPackage.MatchString(path.Base(e.pass.Inventory.Path)) && !s.Speaks(aboutLogging) &&
		!e.namesConstant(s, expr) && slices.ContainsFunc(e.texts(s, expr), isWording)
}

// texts returns the constant strings that an expression may stand for.
func (e subject) texts(s *scene.Scene, expr ast.Expr) (texts []string) {
	for _, spelling := range e.spellings(s, expr, maxHops) {
		var b strings.Builder
		for _, part := range spelling {
			text, _ := fold(e.pass.TypesInfo, part)
			b.WriteString(text)
		}
		texts = append(texts, b.String())
	}
	return texts
}

// maxHops ends the search in a variable that is built from itself.
const maxHops = 6

// spellings returns, for each string that an expression may stand for, the constants that it joins.
// It looks through a function from string to string, which in an expectation quotes.
func (e subject) spellings(s *scene.Scene, expr ast.Expr, hops int) (found [][]ast.Expr) {
	if expr == nil || hops == 0 {
		return nil
	}
	if _, ok := fold(e.pass.TypesInfo, expr); ok {
		return [][]ast.Expr{{expr}}
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		left, right := e.spellings(s, expr.X, hops), e.spellings(s, expr.Y, hops)
		if expr.Op == token.ADD && len(left) == 1 && len(right) == 1 {
			found = append(found, slices.Concat(left[0], right[0]))
		}
	case *ast.CallExpr:
		if len(expr.Args) == 1 && scene.IsString(e.pass.TypesInfo.TypeOf(expr.Args[0])) {
			return e.spellings(s, expr.Args[0], hops)
		}
	default:
		if v := s.Variable(expr); v != nil {
			for _, value := range s.Values(v) {
				found = append(found, e.spellings(s, value.Expr, hops-1)...)
			}
		}
	}
	return found
}

// namesConstant reports whether a text is the code's own constant, and so no copy.
func (e subject) namesConstant(s *scene.Scene, expr ast.Expr) bool {
	return slices.ContainsFunc(slices.Concat(e.spellings(s, expr, maxHops)...), e.borrowsText)
}

func (e subject) borrowsText(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		name, _ := node.(*ast.Ident)
		c, ok := e.pass.TypesInfo.Uses[name].(*types.Const)
		if !ok || !strings.Contains(c.Val().ExactString(), " ") { // A table's name may be shared.
			continue
		}
		if !e.inTestFile(c) {
			return true
		}
		declared, _ := e.pass.Inventory.ExprAt(c.Pos())
		if value, _ := checks.Assigned(declared); value != nil && e.borrowsText(value) {
			return true
		}
	}
	return false
}
