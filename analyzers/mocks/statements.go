package mocks

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/facts"
)

// statements is the summary of a package: the SQL that its code spells out.
type statements struct {
	Keys    []string // as by statementKey, sorted
	Imports []string // of the same module
}

var statementFacts = facts.Analyzer("statements", summariseStatements)

func summariseStatements(pass *analysis.Pass) *statements {
	summary := &statements{}
	for _, imported := range pass.Pkg.Imports() {
		if pass.Module != nil && strings.HasPrefix(imported.Path()+"/", pass.Module.Path+"/") {
			summary.Imports = append(summary.Imports, imported.Path())
		}
	}
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.BasicLit, *ast.BinaryExpr, *ast.CallExpr:
				text, ok := fold(pass.TypesInfo, node.(ast.Expr))
				if key := statementKey(text); key != "" {
					summary.Keys = append(summary.Keys, key)
				}
				sum, _ := node.(*ast.BinaryExpr)
				return !ok && (sum == nil || sum.Op != token.ADD) // A sum that is not constant is made of fragments.
			}
			return true
		})
	}
	slices.Sort(summary.Imports)
	slices.Sort(summary.Keys)
	summary.Keys = slices.Compact(summary.Keys)
	return summary
}

// fold returns the value of a constant string, or of fmt.Sprintf of constant strings.
func fold(info *types.Info, expr ast.Expr) (string, bool) {
	if value := info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return "", false
	}
	if callee := typeutil.Callee(info, call); callee == nil || callee.Name() != "Sprintf" || facts.Name(callee) != "fmt.Sprintf" {
		return "", false
	}
	var args []any
	for _, arg := range call.Args {
		text, ok := fold(info, arg)
		if !ok {
			return "", false
		}
		args = append(args, text)
	}
	return fmt.Sprintf(args[0].(string), args[1:]...), true
}

// hasStatement reports whether a package, or one of its module that it depends on, has a statement.
func hasStatement(index *facts.Index[statements], path, key string) bool {
	queue := []string{path}
	for i := 0; i < len(queue); i++ {
		summary := index.Package(queue[i])
		if summary == nil {
			continue
		}
		if _, ok := slices.BinarySearch(summary.Keys, key); ok {
			return true
		}
		for _, imported := range summary.Imports {
			if !slices.Contains(queue, imported) {
				queue = append(queue, imported)
			}
		}
	}
	return false
}

var (
	leadingComments = regexp.MustCompile(`^(\s*--.*\n)+`)
	regexpSyntax    = regexp.MustCompile(`^\s*(\(\?\w+\))?\^?|\$\s*$|\\`)
	regexpSpace     = regexp.MustCompile(`\\[snt][*+]?`)
	statementShape  = regexp.MustCompile(`(?i)^(select .+ from .|insert .+(values|set|select)\b.|update .+ set .|delete (.+ )?from .|with .+ as ?\()`)
	placeholder     = regexp.MustCompile(`\$\d+|[:@]\w+`) // sqlx and others rewrite these
	statementStart  = []string{"select", "insert", "update", "delete", "with"}
)

// statementKey returns the same text for a statement and for a regular expression
// that spells it out, whatever the white space and the style of placeholders. It returns "" for all else.
func statementKey(text string) string {
	if start := strings.TrimLeft(text, " \t\r\n^"); !strings.HasPrefix(start, "--") && !strings.HasPrefix(start, "(?") &&
		!slices.ContainsFunc(statementStart, func(word string) bool { return len(start) > len(word) && strings.EqualFold(start[:len(word)], word) }) {
		return "" // Every string of every package comes here, so most must leave quickly.
	}
	text = regexpSyntax.ReplaceAllString(regexpSpace.ReplaceAllString(leadingComments.ReplaceAllString(text, ""), " "), "")
	statement := strings.Join(strings.Fields(text), " ")
	if !statementShape.MatchString(statement) {
		return ""
	}
	return strings.TrimSuffix(strings.ReplaceAll(placeholder.ReplaceAllString(statement, "?"), " ", ""), ";")
}
