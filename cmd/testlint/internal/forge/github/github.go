// Package github reviews a pull request.
package github

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	api "github.com/google/go-github/v93/github"

	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/forge"
)

// Rights says which token the bot needs.
const Rights = "set GITHUB_TOKEN to the job's token, with the permissions contents: read and pull-requests: write"

type pullRequest struct {
	client      *api.Client
	graphQL     string
	owner, repo string
	number      int
}

// FromEnv returns the pull request of this GitHub Actions job.
func FromEnv(token string, client *http.Client) (forge.Forge, error) {
	if err := forge.Require("GITHUB_API_URL", "GITHUB_GRAPHQL_URL", "GITHUB_REPOSITORY", "GITHUB_EVENT_PATH"); err != nil {
		return nil, err
	}
	p := &pullRequest{graphQL: os.Getenv("GITHUB_GRAPHQL_URL")}
	p.owner, p.repo, _ = strings.Cut(os.Getenv("GITHUB_REPOSITORY"), "/")
	var err error
	if p.number, err = eventNumber(os.Getenv("GITHUB_EVENT_PATH")); err != nil {
		return nil, err
	}
	p.client, err = api.NewClient(api.WithHTTPClient(client), api.WithAuthToken(token), api.WithUserAgent("testlint"),
		api.WithURLs(new(os.Getenv("GITHUB_API_URL")), nil), api.WithDisableRateLimitCheck())
	return p, err
}

func eventNumber(path string) (int, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return 0, fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	var event struct {
		PullRequest struct{ Number int } `json:"pull_request"`
	}
	if err := json.Unmarshal(content, &event); err != nil {
		return 0, fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	if event.PullRequest.Number == 0 {
		return 0, errors.New("this job's event has no pull request: run the workflow on pull_request, or use testlint --format github")
	}
	return event.PullRequest.Number, nil
}

func (p *pullRequest) Request(ctx context.Context) (*forge.Request, error) {
	pull, _, err := p.client.PullRequests.Get(ctx, p.owner, p.repo, p.number)
	if err != nil {
		return nil, err
	}
	request := &forge.Request{Head: pull.GetHead().GetSHA(), Base: pull.GetBase().GetSHA(), Diff: changes.Diff{}}
	for file, err := range p.client.PullRequests.ListFilesIter(ctx, p.owner, p.repo, p.number, &api.ListOptions{PerPage: 100}) {
		if err != nil {
			return nil, err
		}
		if err := request.Diff.Add(cmp.Or(file.GetPreviousFilename(), file.GetFilename()), file.GetFilename(), file.GetPatch()); err != nil {
			return nil, err
		}
	}
	return request, nil
}

// Review posts all comments as one review, which makes one notification.
func (p *pullRequest) Review(ctx context.Context, request *forge.Request, comments []forge.Comment) error {
	review := &api.PullRequestReviewRequest{
		CommitID: &request.Head, Event: new("COMMENT"), Body: new("testlint looked at the tests that this change affects."),
	}
	for _, c := range comments {
		draft := &api.DraftReviewComment{Path: &c.Path, Line: &c.LastLine, Side: new("RIGHT"), Body: new(c.Body("suggestion"))}
		if c.Line < c.LastLine {
			draft.StartLine, draft.StartSide = &c.Line, draft.Side
		}
		review.Comments = append(review.Comments, draft)
	}
	_, _, err := p.client.PullRequests.CreateReview(ctx, p.owner, p.repo, p.number, review)
	return err
}

func (p *pullRequest) Say(ctx context.Context, body string) error {
	_, _, err := p.client.Issues.CreateComment(ctx, p.owner, p.repo, p.number, api.IssueCommentRequest{Body: body})
	return err
}

func (p *pullRequest) Edit(ctx context.Context, note forge.Note, body string) (err error) {
	if note.Thread == "" {
		_, _, err = p.client.Issues.UpdateComment(ctx, p.owner, p.repo, note.ID, api.IssueCommentRequest{Body: body})
	} else {
		_, _, err = p.client.PullRequests.UpdateComment(ctx, p.owner, p.repo, note.ID, api.UpdatePullRequestCommentRequest{Body: body})
	}
	return err
}
