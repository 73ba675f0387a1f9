package wire

import "net"

// The type is unexported, so no importer's export data needs to hold its method.
type socket struct{ address string }

func New() interface{ Send() error } { return &socket{"db.example.com:5432"} }

func (s *socket) Send() error {
	conn, err := net.Dial("tcp", s.address)
	if err != nil {
		return err
	}
	return conn.Close()
}
