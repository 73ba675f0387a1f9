//testlint:effects exec,fs-read,fs-write,env-write

package driver_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"
)

var (
	seed   = flag.Uint64("seed", 1, "of the random edits")
	rounds = flag.Int("rounds", 3, "how often to make each kind of edit")
)

// versions lists the contents that each file may have, of which the first is the start. An empty one removes the file.
var versions = []struct {
	file     string
	contents []string
}{
	{"go.mod", []string{
		"module shop\ngo 1.26\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./_lib1",
		"module shop\ngo 1.26\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./_lib2",
		"module shop\ngo 1.21\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./_lib1",
	}},
	{"_lib1/lib.go", []string{
		"package lib\ntype ID int\nfunc New() ID { return 1 }",
		"package lib\ntype ID int\nfunc New() ID { return 2 }",
		"package lib\ntype ID uint\nfunc New() ID { return 1 }",
	}},
	{"tax/tax.go", []string{
		"package tax\nimport \"example.com/lib\"\nconst Max = 1\ntype Rate struct{ ID lib.ID }\nfunc Get() Rate { return Rate{lib.New()} }",
		"package tax\nimport \"example.com/lib\"\nconst Max = 2\ntype Rate struct{ ID lib.ID }\nfunc Get() Rate { return Rate{lib.New()} }",
		"package tax\nimport \"example.com/lib\"\nconst Max = 1\ntype Rate struct{ ID lib.ID }\nfunc Get() Rate { return Rate{3} }",
		"package tax\nconst Max = 1\ntype Rate struct{ ID bool }\nfunc Get() Rate { return Rate{} }",
	}},
	{"tax/more.go", []string{
		"",
		"package tax\nfunc init() { _ = 4 }",
		"//go:build extra\n\npackage tax\nfunc init() { _ = 4 }",
	}},
	{"tax/body.go", []string{"package tax\nfunc init() { _ = 6 }", "package tax\nfunc init() { _ = 7 }"}},
	{"label/label.go", []string{"package label\ntype Label int", "package label\ntype Label string", "package label\ntype Label undefined"}},
	{"unit/unit.go", []string{"package unit\ntype Unit int8", "package unit\ntype Unit int16"}},
	{"cart/inner_test.go", []string{
		"package cart\nvar _ = Rate().ID\nconst Seen = 1",
		"package cart\nvar _ = Rate().ID\nconst Seen = 2",
		"package cart\nimport \"example.com/lib\"\nvar _ = lib.New()\nconst Seen = 1",
	}},
	{"cart/outer_test.go", []string{
		"package cart_test\nimport \"shop/cart\"\nvar _, _, _ = cart.Rate().ID, cart.Max, cart.Seen",
		"package cart_test\nimport \"shop/cart\"\nvar _, _, _ = cart.Max, cart.Rate().ID, cart.Seen",
		"",
	}},
	{"cart/off_test.go", []string{"", "//go:build never\n\npackage cart\nvar a = 1", "//go:build never\n\npackage cart\nvar a = 2"}},
	{"new/deep/new_test.go", []string{"", "package deep\nvar _ = 5"}},
	{"new/go.mod", []string{"", "module other"}},
}

const steady = `
-- _lib1/go.mod --
module example.com/lib
-- _lib2/go.mod --
module example.com/lib
-- _lib2/lib.go --
package lib
type ID float64
func New() ID { return 9 }
-- tax/tax_plan9.go --
package tax
func init() { _ = "plan9" }
-- tax/tagged.go --
//go:build extra

package tax
func init() { _ = "extra" }
-- label/label_test.go --
package label
var _ Label
-- size/size.go --
package size
import "shop/unit"
type Size struct{ Unit unit.Unit }
-- box/box_test.go --
package box
import "shop/size"
var _ = size.Size{}.Unit
-- cart/cart.go --
package cart
import "shop/tax"
const Max = tax.Max
func Rate() tax.Rate { return tax.Get() }
`

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	enter(t, steady)
	t.Setenv("GOARCH", "amd64")
	t.Setenv("GOOS", "linux")
	random := rand.New(rand.NewPCG(*seed, 0))
	var setting, tag string
	toggle := func(value, a, b string) string { return map[bool]string{true: b, false: a}[value == a] }
	edits := []func() string{
		func() string { setting = toggle(setting, "strict", ""); return "the setting" },
		func() string { tag = toggle(tag, "extra", ""); return "the tags" },
		func() string { t.Setenv("GOOS", toggle(os.Getenv("GOOS"), "linux", "plan9")); return "GOOS" },
	}
	for _, v := range versions {
		current := 0
		write(t, v.file, v.contents[current])
		edits = append(edits, func() string {
			current = (current + 1 + random.IntN(len(v.contents)-1)) % len(v.contents)
			write(t, v.file, v.contents[current])
			return fmt.Sprintf("%s to version %d", v.file, current)
		})
	}
	lasting := t.TempDir()
	answer := func(cache string) (any, string) {
		t.Setenv("TESTLINT_CACHE", cache)
		outcome := (&probe{setting: setting}).run(t, tag)
		return outcome.Packages, fmt.Sprint(outcome.Problems)
	}
	answer(lasting)
	for range *rounds {
		for _, i := range random.Perm(len(edits)) {
			t.Log("changed", edits[i]())
			cached, cachedProblems := answer(lasting)
			fresh, freshProblems := answer(os.DevNull)
			if !reflect.DeepEqual(cached, fresh) || cachedProblems != freshProblems {
				t.Fatalf("cached: %q %s\nfresh: %q %s", cached, cachedProblems, fresh, freshProblems)
			}
		}
	}
}
