package mocks

import (
	"go/ast"
	"go/constant"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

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
			case *ast.BasicLit:
			case *ast.BinaryExpr:
				if node.Op != token.ADD {
					return true
				}
			default:
				return true
			}
			// A sum that is not constant is made of fragments.
			if value := pass.TypesInfo.Types[node.(ast.Expr)].Value; value != nil && value.Kind() == constant.String {
				if key := statementKey(constant.StringVal(value)); key != "" {
					summary.Keys = append(summary.Keys, key)
				}
			}
			return false
		})
	}
	slices.Sort(summary.Imports)
	slices.Sort(summary.Keys)
	summary.Keys = slices.Compact(summary.Keys)
	return summary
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
	statementStart  = []string{"select", "insert", "update", "delete", "with"}
)

// statementKey returns the same text for a statement and for a regular expression
// that spells it out, whatever the white space. It returns "" for all else.
func statementKey(text string) string {
	if start := strings.TrimLeft(text, " \t\r\n^"); !strings.HasPrefix(start, "--") && !strings.HasPrefix(start, "(?") &&
		!slices.ContainsFunc(statementStart, func(word string) bool { return len(start) > len(word) && strings.EqualFold(start[:len(word)], word) }) {
		return "" // Every string of every package comes here, so most must leave quickly.
	}
	text = regexpSyntax.ReplaceAllString(regexpSpace.ReplaceAllString(leadingComments.ReplaceAllString(text, ""), " "), "")
	words := strings.Fields(text)
	if !statementShape.MatchString(strings.Join(words, " ")) {
		return ""
	}
	return strings.TrimSuffix(strings.Join(words, ""), ";")
}
