# `golangci-lint custom` builds ./custom-gcl from this file: golangci-lint with the testlint plugin.
# Copy it into your project, and set path to your clone of testlint.
version: v2.15.0
plugins:
  - module: testlint
    import: testlint/analyzers/golangci
    path: .
