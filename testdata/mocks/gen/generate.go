// Package gen holds, in its directories, the output of the real generators.
package gen

//go:generate go run go.uber.org/mock/mockgen@v0.6.0 -source ../shop/ports.go -destination uber/mocks.go -package uber -write_command_comment=false
//go:generate go run go.uber.org/mock/mockgen@v0.6.0 -typed -destination typed/mocks.go -package typed -write_command_comment=false fixtures.test/mocks/shop Catalog
//go:generate go run github.com/golang/mock/mockgen@v1.6.0 -destination golang/mocks.go -package golang fixtures.test/mocks/shop Catalog
//go:generate go run github.com/vektra/mockery/v3@v3.9.2 --config mockery.yml
//go:generate go run github.com/maxbrunsfeld/counterfeiter/v6@v6.14.0 -o fakes/catalog.go ../shop Catalog
//go:generate go run github.com/matryer/moq@v0.8.1 -out moqs/catalog.go -pkg moqs ../shop Catalog
