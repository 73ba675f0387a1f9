package notify

import (
	"context"
	"fmt"
	"net/http"
	"strings"
)

// A Webhook posts messages to a URL.
type Webhook struct{ URL string }

// Post delivers a message.
func (w *Webhook) Post(ctx context.Context, message string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, strings.NewReader(message))
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("webhook: %s", resp.Status)
	}
	return nil
}
