//testlint:effects exec,fs-read,fs-write,env-write

package driver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/driver"
)

// In the shop, cart's tests call into price and on into tax. They use only a type of label.
const shop = `
-- go.mod --
module shop

go 1.26
-- tax/tax.go --
package tax

func Rate() int { return 19 }
-- price/price.go --
package price

import "shop/tax"

func Of() int { return tax.Rate() }
-- label/label.go --
package label

type Label string

func New() Label { return "new" }
-- label/label_test.go --
package label

var _ = New()
-- cart/cart.go --
package cart

import (
	"shop/label"
	"shop/price"
)

var Name label.Label

func Total() int { return price.Of() }
-- cart/cart_test.go --
package cart

var _ = Total()
`

func TestRedoesOnlyWhatDependsOnAnEdit(t *testing.T) {
	enter(t, shop)
	for _, step := range []struct {
		name, file, content  string
		analysed, summarised []string
	}{
		{name: "first run", analysed: []string{"shop/cart", "shop/label"}, summarised: []string{"shop/cart", "shop/label", "shop/price", "shop/tax"}},
		{name: "nothing"},
		{
			name: "a body that a test reaches", file: "tax/tax.go", content: "package tax\nfunc Rate() int { return 7 }",
			analysed: []string{"shop/cart"}, summarised: []string{"shop/cart", "shop/tax"},
		},
		{
			name: "a body that an importer does not reach", file: "label/label.go",
			content:  "package label\n\n// A Label names.\ntype Label string\nfunc New() Label { return other() }\nfunc other() Label { return `` }",
			analysed: []string{"shop/label"}, summarised: []string{"shop/label"},
		},
		{
			name: "a type", file: "label/label.go", content: "package label\ntype Label int\nfunc New() Label { return 0 }",
			analysed: []string{"shop/cart", "shop/label"}, summarised: []string{"shop/cart", "shop/label"},
		},
	} {
		if step.file != "" {
			write(t, step.file, step.content)
		}
		var p probe
		if problems := p.run(t).Problems; problems != nil {
			t.Fatalf("%s: %v", step.name, problems)
		}
		if !slices.Equal(p.analysed, step.analysed) || !slices.Equal(p.summarised, step.summarised) {
			t.Errorf("%s: analysed %v and summarised %v, want %v and %v", step.name, p.analysed, p.summarised, step.analysed, step.summarised)
		}
	}
}

func TestPanicNamesThePackageAndIsNotCached(t *testing.T) {
	for _, path := range []string{"shop/cart", "shop/tax"} {
		t.Run(path, func(t *testing.T) {
			enter(t, shop)
			for range 2 {
				outcome := (&probe{panicsIn: path}).run(t)
				if got, want := fmt.Sprint(outcome.Problems), "["+path+": analyzer summariser panicked"; !strings.HasPrefix(got, want) {
					t.Errorf("problems: %s, want %s", got, want)
				}
				if !slices.ContainsFunc(outcome.Packages, func(p driver.Package[[]string]) bool { return p.Path == "shop/label" }) {
					t.Error("the other package has no result")
				}
			}
		})
	}
}

func TestExternalTestsSeeTheInternalOnes(t *testing.T) {
	enter(t, `
-- go.mod --
module shop

go 1.26
-- cart/cart.go --
package cart

type Cart struct{}
-- cart/export_test.go --
package cart

func (Cart) Peek() string { return "peek" }
-- cart/cart_test.go --
package cart_test

import (
	"shop/cart"
	"shop/fixture"
)

var c cart.Cart = fixture.Cart()
var _ = fixture.Cart().Peek()
-- fixture/fixture.go --
package fixture

import "shop/cart"

func Cart() cart.Cart { return cart.Cart{} }
`)
	outcome := new(probe).run(t)
	if outcome.Problems != nil || len(outcome.Packages) != 2 {
		t.Fatalf("%d packages, problems: %v", len(outcome.Packages), outcome.Problems)
	}
	if want := `shop/cart says "peek"`; !slices.Contains(outcome.Packages[1].Result, want) {
		t.Errorf("result %q lacks %s", outcome.Packages[1].Result, want)
	}
}

func TestProgressCountsToTheTotal(t *testing.T) {
	enter(t, shop)
	var got []string
	progress := func(done, total int) { got = append(got, fmt.Sprintf("%d/%d", done, total)) }
	if _, err := driver.Run[[]string](t.Context(), new(probe).analyzer(), driver.Options{Progress: progress}); err != nil {
		t.Fatal(err)
	}
	if want := []string{"0/4", "1/4", "2/4", "3/4", "4/4"}; !slices.Equal(got, want) {
		t.Errorf("progress %v, want %v", got, want)
	}
}
