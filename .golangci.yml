version: "2"

run:
  build-tags: [integration]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - dupl
    - durationcheck
    - errorlint
    - exptostd
    - fatcontext
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nakedret
    - nilerr
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - recvcheck
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # A failed write to a terminal or a buffer leaves nothing to do.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test: {begin: false}
      benchmark: {begin: false}
      tb: {begin: false, name: false}
  exclusions:
    generated: strict

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [testlint]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
