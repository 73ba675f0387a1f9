package solver

import (
	"regexp"
	"slices"
	"strings"

	"testlint/analyzers/effects/internal/summary"
)

var (
	defaultTransport = summary.NewRef("net/http", "DefaultTransport")
	defaultServeMux  = summary.NewRef("net/http", "DefaultServeMux")
	serveMuxType     = summary.NewRef("net/http", "*ServeMux")
)

// parseURL makes a *url.URL.
func (m *Machine) parseURL(v *value) *value {
	part := func(i int) *value {
		return combine(func(p []string) string { return splitURL(p[0])[i] }, v)
	}
	return m.object(1, vague, []string{"Scheme", "Host", "Path"}, []*value{part(0), part(1), part(2)})
}

func splitURL(s string) [3]string {
	s, _, _ = strings.Cut(s, "?")
	scheme, rest, absolute := strings.Cut(s, "://")
	switch {
	case !absolute && strings.HasPrefix(s, wild):
		return [3]string{wild, wild, s}
	case !absolute:
		return [3]string{"", "", s}
	}
	host, path, hasPath := strings.Cut(rest, "/")
	if hasPath {
		path = "/" + path
	} else if strings.HasSuffix(host, wild) {
		path = wild
	}
	return [3]string{scheme, host, path}
}

func (m *Machine) href(url *value) *value {
	return url.mapped(func(u *value) *value {
		part := func(name string) *value { return m.fieldOf(u, name, true) }
		return combine(func(p []string) string {
			if p[1] == "" || p[0] == wild && p[1] == wild {
				return p[1] + p[2]
			}
			if p[2] != "" && p[2][0] != '/' && p[2][:1] != wild {
				p[2] = "/" + p[2]
			}
			return p[0] + "://" + p[1] + p[2]
		}, part("Scheme"), part("Host"), part("Path"))
	})
}

// request sends a request with an *http.Client.
func (m *Machine) request(client, request *value) *value {
	transport := m.fieldOf(client, "Transport", true)
	if !m.likely || !transport.has((*value).untracked) {
		transport = orElse(transport, func() *value { return m.load(m.global(defaultTransport)) })
	}
	callee := m.callee
	m.through = callee
	response := m.invoke(transport, "RoundTrip", nil, []*value{request}, nil)
	m.through = nil
	if !m.likely {
		m.apply(m.fieldOf(client, "CheckRedirect", true), nil, nil)
		m.invoke(m.fieldOf(client, "Jar", true), "Cookies", nil, nil, nil)
	}
	if response == nil {
		return vague
	}
	return response
}

// roundTrip is what an *http.Transport does.
func (m *Machine) roundTrip(transport, request *value) {
	callee := m.callee
	host := m.fieldOf(m.fieldOf(request, "URL", true), "Host", true)
	if proxy := m.apply(m.fieldOf(transport, "Proxy", true), []*value{request}, nil).result(0); proxy.has(func(a *value) bool { return a.cell != nil }) {
		host = m.fieldOf(proxy, "Host", true)
	}
	host = host.mapped(func(a *value) *value {
		if a.kind == isZero { // The request is refused.
			return nil
		}
		return a
	})
	if host == nil && m.likely {
		return
	}
	dialled, mayBeLocal := false, true
	for _, name := range []string{"DialContext", "DialTLSContext", "Dial", "DialTLS"} {
		dial := m.fieldOf(transport, name, true)
		args := []*value{some, text("tcp"), concat(host, text(wild))}
		if !strings.HasSuffix(name, "Context") {
			args = args[1:]
		}
		m.apply(dial, args, nil)
		dialled = dialled || !truthOf(dial).no || m.likely && truthOf(dial).vague
	}
	if m.callee = callee; !dialled {
		mayBeLocal = m.connect(text("tcp"), host, false)
	}
	if mayBeLocal {
		m.handle(m.load(&m.servers), some, request)
	}
}

// serve makes a handler answer the requests to this machine.
func (m *Machine) serve(handler *value) {
	handler = orElse(handler, func() *value { return boxed(m.load(m.global(defaultServeMux)), serveMuxType) })
	m.store(&m.servers, handler, false)
	if !m.likely {
		m.handle(handler, some, vague)
	}
}

// handle calls handlers and handler functions.
func (m *Machine) handle(handlers, writer, request *value) {
	m.anyOf(handlers, func(a *value) *value {
		if a.typ == nil && (a.kind == isFunc || a.kind == isMethod) {
			return m.apply(a, []*value{writer, request}, nil)
		}
		return m.invoke(a, "ServeHTTP", nil, []*value{writer, request}, nil)
	})
}

// header is the Get of an http.Header or url.Values.
func (m *Machine) header(maps, key *value) *value {
	return maps.mapped(func(a *value) *value {
		if a.cell == nil {
			return inside(a)
		}
		values, _ := m.element(a.cell, key, true)
		return values.mapped(func(list *value) *value {
			if list.kind == isZero {
				return zero
			}
			return m.elements(list)
		})
	})
}

var routeWildcard = regexp.MustCompile(`\{[^}]*\}`)

// routed returns the handlers of an *http.ServeMux that a path may select.
func (m *Machine) routed(mux, paths *value) *value {
	var handlers *value
	for a := range mux.atoms() {
		if a.cell == nil {
			handlers = join(handlers, inside(a))
			continue
		}
		m.watch(a.cell)
		for _, k := range slices.Clip(a.cell.kids) {
			route := routeWildcard.ReplaceAllString(k.key[max(0, strings.Index(k.key, "/")):], wild)
			if strings.HasSuffix(route, "/") {
				route += wild
			}
			if !m.likely || slices.ContainsFunc(patterns(paths), func(p string) bool {
				fixed, _, _ := strings.Cut(route, wild)
				return matches(route, p) || !exact(p) && (fixed == "" || m.equalText(route, p).yes && m.mentioned(fixed))
			}) {
				handlers = join(handlers, m.load(k.cell))
			}
		}
	}
	return handlers
}
