package github

import (
	"context"
	"fmt"
	"net/http"

	"testlint/cmd/testlint/internal/forge"
)

// Only GraphQL knows threads, and tells a job's token which comments are its own.
const (
	threadsQuery = `query Threads($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    page: reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { id isResolved comments(first: 1) { totalCount nodes { fullDatabaseId body viewerDidAuthor } } }
    }
  } }
}`
	commentsQuery = `query Comments($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    page: comments(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { fullDatabaseId body viewerDidAuthor }
    }
  } }
}`
	resolveMutation = `mutation Resolve($thread: ID!) { resolveReviewThread(input: {threadId: $thread}) { thread { id } } }`
)

type variables struct {
	Owner  string `json:"owner,omitempty"`
	Repo   string `json:"repo,omitempty"`
	Number int    `json:"number,omitempty"`
	After  string `json:"after,omitempty"`
	Thread string `json:"thread,omitempty"`
}

type comment struct {
	ID              int64 `json:"fullDatabaseId,string"`
	Body            string
	ViewerDidAuthor bool
}

type thread struct {
	ID         string
	IsResolved bool
	Comments   struct {
		TotalCount int
		Nodes      []comment
	}
}

func (p *pullRequest) Notes(ctx context.Context) ([]forge.Note, error) {
	threads, err := list[thread](ctx, p, threadsQuery)
	if err != nil {
		return nil, err
	}
	comments, err := list[comment](ctx, p, commentsQuery)
	if err != nil {
		return nil, err
	}
	var notes []forge.Note
	for _, t := range threads {
		if first := t.Comments.Nodes; len(first) > 0 && first[0].ViewerDidAuthor {
			notes = append(notes, forge.Note{ID: first[0].ID, Body: first[0].Body, Thread: t.ID, Resolved: t.IsResolved, Answered: t.Comments.TotalCount > 1})
		}
	}
	for _, c := range comments {
		if c.ViewerDidAuthor {
			notes = append(notes, forge.Note{ID: c.ID, Body: c.Body})
		}
	}
	return notes, nil
}

func (p *pullRequest) Resolve(ctx context.Context, note forge.Note) error {
	_, err := query[struct{}](ctx, p, resolveMutation, variables{Thread: note.Thread})
	return err
}

// list returns the nodes of all pages of a connection that the query names page.
func list[Node any](ctx context.Context, p *pullRequest, text string) ([]Node, error) {
	type page struct {
		Nodes    []Node
		PageInfo struct {
			HasNextPage bool
			EndCursor   string
		}
	}
	type data struct {
		Repository struct{ PullRequest struct{ Page page } }
	}
	var nodes []Node
	for vars := (variables{Owner: p.owner, Repo: p.repo, Number: p.number}); ; {
		answer, err := query[data](ctx, p, text, vars)
		if err != nil {
			return nil, err
		}
		got := answer.Repository.PullRequest.Page
		nodes, vars.After = append(nodes, got.Nodes...), got.PageInfo.EndCursor
		if !got.PageInfo.HasNextPage {
			return nodes, nil
		}
	}
}

func query[Data any](ctx context.Context, p *pullRequest, text string, vars variables) (*Data, error) {
	req, err := p.client.NewRequest(ctx, http.MethodPost, p.graphQL, struct {
		Query     string    `json:"query"`
		Variables variables `json:"variables"`
	}{text, vars})
	if err != nil {
		return nil, err
	}
	var answer struct {
		Data   Data
		Errors []struct{ Type, Message string }
	}
	if _, err := p.client.Do(req, &answer); err != nil {
		return nil, err
	}
	if len(answer.Errors) == 0 {
		return &answer.Data, nil
	}
	// GraphQL refuses with status 200.
	failure := answer.Errors[0]
	if status := map[string]int{"FORBIDDEN": http.StatusForbidden, "NOT_FOUND": http.StatusNotFound}[failure.Type]; status != 0 {
		return nil, &forge.Refusal{Status: status, Call: "POST " + req.URL.Path, Message: failure.Message}
	}
	return nil, fmt.Errorf("GitHub's GraphQL API: %s", failure.Message)
}
