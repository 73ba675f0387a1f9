//nolint:testlint
package nolint

func helper() { bad() }
