// Package notify tells the people on call that something is wrong.
package notify

import "context"

// A Poster delivers a message.
type Poster interface {
	Post(ctx context.Context, message string) error
}

// A Service sends alerts.
type Service struct{ poster Poster }

// New returns a service that delivers through a poster.
func New(poster Poster) *Service { return &Service{poster} }

// Alert sends one alert.
func (s *Service) Alert(ctx context.Context, problem string) error {
	return s.poster.Post(ctx, "ALERT: "+problem)
}
