package solver

import (
	"net/netip"
	"regexp"
	"strings"

	"testlint/analyzers/effects/internal/stdlib"
)

// address returns an address as text, also if it is a *net.TCPAddr or the like.
func (m *Machine) address(v *value) *value {
	return v.mapped(func(a *value) *value {
		if a.cell != nil {
			return concat(m.field(a.cell, "IP"), text(":"+wild))
		}
		return a
	})
}

// connect records a dial or a listen, and reports whether it may stay on this machine.
func (m *Machine) connect(networks, addresses *value, listens bool) (mayBeLocal bool) {
	for _, network := range patterns(networks) {
		for _, address := range patterns(m.address(addresses)) {
			switch reach := reachOf(address); {
			case strings.HasPrefix(network, "unix"), reach == local, reach == unnamed && !listens:
				m.record(stdlib.NetLoopback, address)
				mayBeLocal = true
			case reach == unsure || strings.Contains(address, "/"):
				mayBeLocal = true
				if !m.likely {
					m.record(stdlib.Net, "")
				}
			default:
				m.add(Effect{Kind: stdlib.Net, Detail: address, Listens: listens})
			}
		}
	}
	return mayBeLocal
}

func (m *Machine) lookup(names *value) {
	for _, name := range patterns(names) {
		_, err := netip.ParseAddr(hostOf(name))
		numeric := err == nil || strings.Trim(hostOf(name), "0123456789."+wild) == "" && name[:min(1, len(name))] != wild
		if reach := reachOf(name); !numeric && !strings.Contains(name, "/") && (reach == remote || reach == unsure && !m.likely) {
			m.record(stdlib.Net, hostOf(name))
		}
	}
}

// bound returns the address of a listener, which has a port even if none was asked for.
func (m *Machine) bound(addresses *value) *value {
	return combine(func(p []string) string {
		switch reachOf(p[0]) {
		case local:
			return loopbackAddr
		case unnamed:
			return ":" + wild
		default:
			return p[0]
		}
	}, m.address(addresses))
}

// database records what using a *sql.DB does, by the name of its driver.
func (m *Machine) database(drivers, sources *value) {
	for driver := range drivers.atoms() {
		for _, source := range patterns(sources) {
			switch driver.text {
			case "postgres", "pgx", "mysql", "sqlserver", "mssql", "clickhouse":
				m.connect(text("tcp"), text(databaseHost(source)), false)
			case "sqlite", "sqlite3":
				if file, _, _ := strings.Cut(strings.TrimPrefix(source, "file:"), "?"); !strings.Contains(source, "memory") {
					m.touch(stdlib.Write, text(file))
				}
			case "", "sqlmock": // A mock or a connector made it.
				if driver.kind == isLost || driver.kind == isVague && source != wild {
					m.unknown("")
				}
			default:
				m.unknown("")
			}
		}
	}
}

var databaseHosts = regexp.MustCompile(`://([^/]*)|tcp\(([^)]*)\)|host=(\S+)`)

func databaseHost(source string) string {
	if match := databaseHosts.FindStringSubmatch(source); match != nil {
		return strings.Join(match[1:], "")
	}
	if exact(source) {
		return "localhost"
	}
	return wild
}
