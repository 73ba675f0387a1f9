package cart_test

import (
	"fmt"
	"os"
	"reflect"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
)

func TestAddFromTwoGoroutines(t *testing.T) {
	c := cart.New()
	var wg sync.WaitGroup
	for range 2 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			c.Add("tea", 150)
		}()
	}
	wg.Wait()
}

func TestAddFromTwoSubtestsSideBySide(t *testing.T) {
	c := cart.New()
	for _, name := range []string{"tea", "jam"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.Add(name, 150)
		})
	}
}

func TestHelperProcess(t *testing.T) {
	if os.Getenv("GO_WANT_HELPER_PROCESS") != "1" {
		return
	}
	fmt.Print(cart.Format(150))
	os.Exit(0)
}

func TestCartHasStringMethod(t *testing.T) {
	var _ fmt.Stringer = (*cart.Cart)(nil)
}

func TestBeginsWithSkip(t *testing.T) {
	t.Skip("negative amounts are not written yet")
	cart.Format(-150)
}

func TestParseDoesNotPanic(t *testing.T) {
	_, _ = cart.Parse("")
}

func TestFormatSmoke(t *testing.T) {
	cart.Format(150)
}

func TestIssue4821(t *testing.T) {
	_, _ = cart.Parse(".")
}

// Adding from inside Each must not deadlock.
func TestIntentStatedInComment(t *testing.T) {
	c := cart.New()
	c.Add("tea", 150)
	c.Each(func(it cart.Item) { c.Add(it.Name, 0) })
}

type scenarios struct{}

func (scenarios) Zero(t *testing.T) { assert.Equal(t, "0.00", cart.Format(0)) }

func TestTEscapesThroughReflection(t *testing.T) {
	v := reflect.ValueOf(scenarios{})
	for i := range v.NumMethod() {
		v.Method(i).Call([]reflect.Value{reflect.ValueOf(t)})
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1.50")
	f.Fuzz(func(t *testing.T, s string) { _, _ = cart.Parse(s) })
}

func BenchmarkFormat(b *testing.B) {
	for b.Loop() {
		cart.Format(150)
	}
}

func ExampleFormat() {
	fmt.Println(cart.Format(150))
}
