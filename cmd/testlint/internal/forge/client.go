package forge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxWait     = 15 * time.Minute // for one rate limit; a longer wait holds up the CI job for too little
	maxAttempts = 4
)

// A Refusal is a forge's answer that it will not do something.
type Refusal struct {
	Status  int
	Call    string // the method and path
	Message string
	Limited bool // by a rate limit, not for want of a right
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s: %d %s: %s", r.Call, r.Status, http.StatusText(r.Status), r.Message)
}

// Denied reports whether the token lacks a right. Forges answer 404 for what they hide.
func Denied(err error) bool {
	r, ok := errors.AsType[*Refusal](err)
	return ok && !r.Limited && (r.Status == http.StatusForbidden || r.Status == http.StatusNotFound)
}

// Client returns an HTTP client that waits out rate limits, and turns each failure into a Refusal.
// It follows no redirect, which could take the token to another host. It repeats no request that may
// have had an effect: that is for Persist.
func Client(log io.Writer) *http.Client {
	c := retryablehttp.NewClient()
	c.Logger, c.RetryMax, c.CheckRetry = nil, maxAttempts-1, check
	c.HTTPClient.Timeout = time.Minute
	c.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c.Backoff = func(_, _ time.Duration, attempt int, resp *http.Response) time.Duration {
		wait := limitWait(resp.Header, attempt)
		fmt.Fprintf(log, "testlint: waiting %v for the forge's rate limit\n", wait.Round(time.Second))
		return wait
	}
	return c.StandardClient()
}

var (
	// GitHub's secondary limits may come as a 403 with no header, and its GraphQL limit as a 200.
	limitMessage = regexp.MustCompile(`(?i)rate limit`)
	limitGraphQL = regexp.MustCompile(`"type": ?"RATE_LIMIT`)
)

func check(_ context.Context, resp *http.Response, err error) (retry bool, _ error) {
	if err != nil {
		return false, err
	}
	body, err := io.ReadAll(resp.Body)
	if err := errors.Join(err, resp.Body.Close()); err != nil {
		return false, err
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	limited := resp.StatusCode == http.StatusTooManyRequests ||
		resp.StatusCode == http.StatusForbidden && (resp.Header.Get("Retry-After") != "" || limitMessage.Match(body)) ||
		resp.StatusCode == http.StatusOK && limitGraphQL.Match(body)
	if !limited && resp.StatusCode < http.StatusMultipleChoices {
		return false, nil
	}
	refusal := &Refusal{
		Status: resp.StatusCode, Call: resp.Request.Method + " " + resp.Request.URL.Path,
		Message: excerpt(string(body), resp.Request.Header), Limited: limited,
	}
	return limited && limitWait(resp.Header, 0) <= maxWait, refusal
}

// excerpt returns the start of an answer on one line, less the token, which a proxy's error page may repeat.
func excerpt(body string, sent http.Header) string {
	for _, name := range []string{"Authorization", "Private-Token"} {
		if token := strings.TrimPrefix(sent.Get(name), "Bearer "); token != "" {
			body = strings.ReplaceAll(body, token, "***")
		}
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(body), " "))
}

// limitWait returns how long a rate limit lasts, in the order of GitHub's documentation.
func limitWait(h http.Header, attempt int) time.Duration {
	if seconds, err := strconv.Atoi(h.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if reset, err := strconv.ParseInt(h.Get("X-RateLimit-Reset"), 10, 64); err == nil && h.Get("X-RateLimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset, 0)), 0) + time.Second
	}
	return time.Minute << attempt
}

// Persist calls do again after a server's error or a broken connection.
// A write may have landed all the same, so do must first read what is there.
func Persist(ctx context.Context, do func() error) error {
	for attempt := 1; ; attempt++ {
		err := do()
		if attempt == maxAttempts || !passing(err) {
			return err
		}
		select {
		case <-time.After(time.Second << (attempt - 1)):
		case <-ctx.Done():
			return err
		}
	}
}

func passing(err error) bool {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r.Status >= http.StatusInternalServerError
	}
	_, broken := errors.AsType[*url.Error](err)
	return broken
}

// Explain adds to a refusal what the user should do. rights says which token the forge needs.
func Explain(err error, rights string) error {
	r, ok := errors.AsType[*Refusal](err)
	switch {
	case !ok:
		return err
	case r.Limited:
		return fmt.Errorf("the forge's rate limit is used up: run the job again later (%w)", r)
	case r.Status == http.StatusUnauthorized:
		return fmt.Errorf("the forge rejects the token, which may have expired: %s (%w)", rights, r)
	case r.Status == http.StatusForbidden:
		return fmt.Errorf("the token lacks a right: %s (%w)", rights, r)
	case r.Status == http.StatusNotFound:
		return fmt.Errorf("the request does not exist, or the token cannot see it: %s (%w)", rights, r)
	case r.Status < http.StatusBadRequest:
		return fmt.Errorf("the forge redirects, and the token is sent to no other address: check the API's URL (%w)", r)
	}
	return fmt.Errorf("the forge failed: run the job again, which posts nothing twice (%w)", r)
}
