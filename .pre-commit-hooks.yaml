# A file stands for its package, in whichever module it lies. One process does best: testlint uses all cores itself.
- id: testlint
  name: testlint
  description: Find Go tests that cannot fail, pin implementation details or reach outside the process.
  entry: testlint
  language: golang
  types: [go]
  exclude: (^|/)(testdata|vendor)/
  require_serial: true

- id: testlint-fix
  name: testlint --fix
  description: Apply testlint's safe fixes, and report what is left.
  entry: testlint --fix
  language: golang
  types: [go]
  exclude: (^|/)(testdata|vendor)/
  require_serial: true
