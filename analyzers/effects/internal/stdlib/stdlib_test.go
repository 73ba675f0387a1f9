package stdlib_test

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/internal/facts"
)

var library = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, "std")
})

//testlint:effects exec,fs-write
func load(t *testing.T) []*packages.Package {
	t.Helper()
	pkgs, err := library()
	if err != nil {
		t.Fatal(err)
	}
	return pkgs
}

// acquiring are the system calls, by the names of their wrappers, with which an effect begins.
var acquiring = strings.Fields(`open openat stat lstat fstatat statfs access faccessat readlink readlinkat
	mkdir mkdirat mknodat unlink unlinkat rmdir rename renameat link linkat symlink symlinkat truncate
	chmod fchmodat chown fchownat utimes utimensat mount createfile createprocess
	socket bind connect listen forkexec exec getenv environ setenv unsetenv clearenv chdir fchdir chroot nanosleep`)

func acquires(fn *types.Func) bool {
	path := fn.Pkg().Path()
	return facts.Name(fn) == "time.Sleep" ||
		(path == "syscall" || strings.HasPrefix(path, "internal/syscall/")) && slices.Contains(acquiring, strings.ToLower(fn.Name()))
}

// users maps each function to those whose bodies name it.
func users(pkgs []*packages.Package) map[*types.Func][]*types.Func {
	users := map[*types.Func][]*types.Func{}
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				decl, ok := decl.(*ast.FuncDecl)
				if !ok {
					continue
				}
				user := pkg.TypesInfo.Defs[decl.Name].(*types.Func)
				for n := range ast.Preorder(decl) {
					id, _ := n.(*ast.Ident)
					if used, ok := pkg.TypesInfo.ObjectOf(id).(*types.Func); ok && used.Pkg() != nil {
						users[used.Origin()] = append(users[used.Origin()], user)
					}
				}
			}
		}
	}
	return users
}

func public(path string) bool {
	return !strings.Contains(path, "internal") && !strings.HasPrefix(path, "vendor/")
}

func exported(fn *types.Func) bool {
	return public(fn.Pkg().Path()) && fn.Exported() && ast.IsExported(facts.LocalName(fn))
}

// The walk goes up from the system calls, and stops at an entry which says that a function has no effect.
//
//testlint:effects exec,fs-write
func TestEveryFunctionThatAcquiresHasAnEntry(t *testing.T) {
	t.Parallel()
	users := users(load(t))
	through := map[*types.Func]*types.Func{}
	queue := slices.DeleteFunc(slices.Collect(maps.Keys(users)), func(fn *types.Func) bool { return !acquires(fn) })
	if len(queue) < 20 {
		t.Fatalf("found only %d acquiring system calls", len(queue))
	}
	for i := 0; i < len(queue); i++ {
		fn := queue[i]
		entry := stdlib.Lookup(fn.Pkg().Path(), facts.LocalName(fn))
		if entry != nil && !entry.Acts() {
			continue
		}
		if entry == nil && exported(fn) {
			var chain []string
			for f := fn; f != nil && !acquires(f); f = through[f] {
				chain = append(chain, facts.Name(f))
			}
			t.Errorf("%s has no entry: %s", facts.Name(fn), strings.Join(chain, " > "))
			continue
		}
		for _, user := range users[fn] {
			if through[user] == nil && !acquires(user) {
				through[user], queue = fn, append(queue, user)
			}
		}
	}
}

//testlint:effects exec,fs-write
func TestEveryEntryNamesSomething(t *testing.T) {
	t.Parallel()
	declared := map[string]map[string]bool{}
	for _, pkg := range load(t) {
		declared[pkg.PkgPath] = map[string]bool{}
		for _, obj := range pkg.TypesInfo.Defs {
			if obj != nil {
				declared[pkg.PkgPath][facts.LocalName(obj)] = true
			}
		}
		if !stdlib.Standard(pkg.PkgPath) {
			t.Errorf("%s is not known as part of the standard library", pkg.PkgPath)
		}
	}
	// A section may serve several packages, and syscall differs between systems.
	found := map[*stdlib.Entry]map[string]bool{}
	for path, entries := range stdlib.Entries() {
		for name, entry := range entries {
			if found[entry] == nil {
				found[entry] = map[string]bool{}
			}
			unchecked := !stdlib.Standard(path) || path == "syscall" || strings.Contains(name, "*")
			found[entry][name] = found[entry][name] || unchecked || declared[path][name]
		}
	}
	for _, names := range found {
		for name, ok := range names {
			if !ok {
				t.Errorf("the standard library has no %s", name)
			}
		}
	}
}

func TestCovers(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		path, module string
		want         bool
	}{
		{"net/http", "shop", true},
		{"shop/net", "shop", false},
		{"log/rotate", "log/rotate", false},
		{"github.com/stretchr/testify/assert", "shop", true},
		{"github.com/stretchr/testify/assert", "github.com/stretchr/testify", false},
		{"github.com/stretchr/testifying", "shop", false},
		{"github.com/onsi/gomega/ghttp", "shop", false},
	} {
		if got := stdlib.Covers(tc.path, tc.module); got != tc.want {
			t.Errorf("Covers(%q, %q) = %v, want %v", tc.path, tc.module, got, tc.want)
		}
	}
}
