# The plugin alone. It is not in .golangci.yml, so that a stock golangci-lint can use that file.
version: "2"
run:
  build-tags: [integration]
linters:
  default: none
  enable: [testlint]
  settings:
    custom:
      testlint:
        type: module
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
