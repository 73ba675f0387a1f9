package assertions

import (
	"strings"

	"testlint/analyzers/internal/rule"
)

const totalCode = `package shop

// Total adds up prices.
func Total(prices ...int) (sum int) {
	for _, price := range prices {
		sum += price
	}
	return sum
}`

// example makes whole files of two versions of a test of Total.
func example(bad, good string) rule.Example { return exampleOf(totalCode, bad, good) }

func exampleOf(code, bad, good string) rule.Example {
	return rule.Example{Code: code, Bad: testFile(bad), Good: testFile(good)}
}

func testFile(tests string) string {
	library := ""
	if strings.Contains(tests, "assert.") {
		library = "\t\"github.com/stretchr/testify/assert\"\n\n"
	}
	return "package shop_test\n\nimport (\n\t\"testing\"\n\n" + library + "\t\"example.com/shop\"\n)\n" + tests
}
