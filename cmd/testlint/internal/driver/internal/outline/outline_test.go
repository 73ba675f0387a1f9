package outline_test

import (
	"bytes"
	"path"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/driver/internal/outline"
)

func TestOf(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ source, want string }{
		"bodies and their imports": {
			`import ("fmt"; "io")` + "\nfunc F(w io.Writer) { fmt.Fprint(w, '}', \"\\\"}\", `}\\`) /* } */ // }\n}",
			"import io \"io\"\nfunc F(w io.Writer) {}",
		},
		"braces in a signature": {
			"func F(struct{ A int }) interface /* */ { M() } { return nil }\nfunc G() struct{ A int } { panic(1) }",
			"func F(struct{ A int }) interface { M() } {}\nfunc G() struct{ A int } {}",
		},
		"a function in assembly": {"func F()\ntype T struct{ A int }\nfunc G(); var V = [...]int{1}", "func F()\ntype T struct{ A int }\nfunc G()\nvar V = [...]int{1}"},
		"unexported names": {
			"type used int\ntype unused int\nfunc (used) m() {}\nfunc (unused) M() {}\nfunc mk() used { return 0 }\nfunc init() {}\nvar V = mk()",
			"type used int\nfunc (used) m() {}\nfunc mk() used {}\nvar V = mk()",
		},
		"values": {
			"var (\nA int = f()\nB = &T{f()}\nC = func() int { return f() }()\n)\ntype T struct{ f int }\nfunc f() int { return 0 }",
			"var A int\nvar B = &T{}\nvar C = func() int {}()\ntype T struct{ f int }",
		},
		"constants":            {"const (\na = iota\nB\n)\nconst c = 1", "const (\na = iota\nB\n)"},
		"a method on an alias": {"type T int\ntype t = T\nfunc (*t) M() {}", "type T int\ntype t = T\nfunc (*t) M() {}"},
		"generics": {
			"type T[K, V any] struct{}\ntype c interface{ ~int }\nfunc (*T[K, V]) M() {}\nfunc F[N c](N) { return }",
			"type T[K, V any] struct{}\ntype c interface{ ~int }\nfunc (*T[K, V]) M() {}\nfunc F[N c](N) {}",
		},
		"renamed imports": {`import (. "a"; _ "b"; x "c"; "d/x2")` + "\nvar V x.T", "import . \"a\"\nimport x \"c\"\nvar V x.T"},
		"layout":          {"type T struct {\r\n\r\n\t// A is.\r\n\tA   int /* x\r\n */ B int\r\n}\r\n", "type T struct {\nA int\nB int\n}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files, err := outline.Of([][]byte{[]byte("\ufeffpackage p\n" + test.source)}, path.Base)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.TrimSpace(strings.TrimPrefix(string(bytes.Join(files, nil)), "package p\n")); got != test.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, test.want)
			}
		})
	}
}
