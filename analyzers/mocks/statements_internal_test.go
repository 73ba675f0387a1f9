package mocks

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// However a statement is laid out or quoted it has one key, and no other statement has that key.
func TestStatementKeyIgnoresLayoutAndQuoting(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	layOut := func(words []string, gaps ...string) string {
		var b strings.Builder
		for _, word := range words {
			b.WriteString(word + pick(gaps...))
		}
		return b.String()
	}
	for range 500 {
		words := strings.Fields(pick("SELECT count(*) FROM", "delete from", "UPDATE t SET", "INSERT INTO t (a) VALUES", "WITH x AS (SELECT 1) TABLE"))
		for range 1 + random.IntN(8) {
			words = append(words, pick("o.id", "=", "$1", "?", "(a,", "b)", "'x'", "||", "a[1]", "n+1", "::text"))
		}
		want := statementKey(strings.Join(words, " "))
		if want == "" {
			t.Fatalf("%q is not taken for a statement", words)
		}
		var quoted []string
		for _, word := range words {
			quoted = append(quoted, regexp.QuoteMeta(word))
		}
		for _, text := range []string{
			"\n\t" + layOut(words, " ", "\r\n\t", "  ") + ";",
			"-- name: Query :one\n" + layOut(words, " "),
			"^" + layOut(quoted, " ", `\s+`) + "$",
		} {
			if got := statementKey(text); got != want {
				t.Fatalf("statementKey(%q) = %q, want %q", text, got, want)
			}
		}
		if longer := strings.Join(words, " ") + " LIMIT 1"; statementKey(longer) == want {
			t.Fatalf("%q has the key of its beginning, %q", longer, want)
		}
	}
}
