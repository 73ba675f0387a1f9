dir: mockery
filename: mocks.go
pkgname: mockery
structname: "{{.InterfaceName}}"
force-file-write: true
packages:
  fixtures.test/mocks/shop:
    interfaces:
      Catalog:
