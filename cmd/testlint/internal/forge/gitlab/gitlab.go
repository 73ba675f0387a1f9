// Package gitlab reviews a merge request.
package gitlab

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/forge"
)

// Rights says which token the bot needs.
const Rights = "set GITLAB_TOKEN to an access token with the scope api and the role Developer, since CI_JOB_TOKEN cannot comment"

type mergeRequest struct {
	client  *api.Client
	project string
	iid     int64
}

// FromEnv returns the merge request of this GitLab CI job.
func FromEnv(token string, client *http.Client) (forge.Forge, error) {
	if err := forge.Require("CI_API_V4_URL", "CI_MERGE_REQUEST_IID", "CI_MERGE_REQUEST_PROJECT_ID"); err != nil {
		return nil, err
	}
	m := &mergeRequest{project: os.Getenv("CI_MERGE_REQUEST_PROJECT_ID")}
	var err error
	if m.iid, err = strconv.ParseInt(os.Getenv("CI_MERGE_REQUEST_IID"), 10, 64); err != nil {
		return nil, fmt.Errorf("CI_MERGE_REQUEST_IID: %w", err)
	}
	m.client, err = api.NewClient(token, api.WithBaseURL(os.Getenv("CI_API_V4_URL")),
		api.WithHTTPClient(client), api.WithoutRetries(), api.WithUserAgent("testlint"))
	return m, err
}

func (m *mergeRequest) Request(ctx context.Context) (*forge.Request, error) {
	versions, _, err := m.client.MergeRequests.GetMergeRequestDiffVersions(m.project, m.iid, nil, api.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if len(versions) == 0 {
		return nil, errors.New("GitLab has no diff for this merge request yet: run the job again")
	}
	newest := versions[0]
	files, err := api.ScanAndCollect(func(page api.PaginationOptionFunc) ([]*api.MergeRequestDiff, *api.Response, error) {
		return m.client.MergeRequests.ListMergeRequestDiffs(m.project, m.iid, nil, page, api.WithContext(ctx))
	})
	if err != nil {
		return nil, err
	}
	request := &forge.Request{Head: newest.HeadCommitSHA, Base: newest.BaseCommitSHA, Start: newest.StartCommitSHA, Diff: changes.Diff{}}
	for _, file := range files {
		if err := request.Diff.Add(file.OldPath, file.NewPath, file.Diff); err != nil {
			return nil, err
		}
	}
	return request, nil
}

func (m *mergeRequest) Notes(ctx context.Context) ([]forge.Note, error) {
	me, _, err := m.client.Users.CurrentUser(api.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	options := &api.ListMergeRequestDiscussionsOptions{ListOptions: api.ListOptions{PerPage: 100}}
	discussions, err := api.ScanAndCollect(func(page api.PaginationOptionFunc) ([]*api.Discussion, *api.Response, error) {
		return m.client.Discussions.ListMergeRequestDiscussions(m.project, m.iid, options, page, api.WithContext(ctx))
	})
	if err != nil {
		return nil, err
	}
	var notes []forge.Note
	for _, d := range discussions {
		// When a push changes a commented line, GitLab itself says so in the thread.
		written := slices.DeleteFunc(d.Notes, func(n *api.Note) bool { return n.System })
		if len(written) == 0 || written[0].Author.ID != me.ID {
			continue
		}
		note := forge.Note{ID: written[0].ID, Body: written[0].Body, Resolved: written[0].Resolved, Answered: len(written) > 1}
		if written[0].Position != nil {
			note.Thread = d.ID
		}
		notes = append(notes, note)
	}
	return notes, nil
}

func (m *mergeRequest) Review(ctx context.Context, request *forge.Request, comments []forge.Comment) error {
	for _, c := range comments {
		file := request.Diff[c.Path]
		position := &api.PositionOptions{
			PositionType: new("text"), BaseSHA: &request.Base, StartSHA: &request.Start, HeadSHA: &request.Head,
			OldPath: &file.OldPath, NewPath: &c.Path, NewLine: new(int64(c.Line)),
		}
		if !file.Added(c.Line) {
			position.OldLine = new(int64(file.OldLine(c.Line)))
		}
		options := &api.CreateMergeRequestDiscussionOptions{Position: position, Body: new(c.Body(fmt.Sprintf("suggestion:-0+%d", c.LastLine-c.Line)))}
		if _, _, err := m.client.Discussions.CreateMergeRequestDiscussion(m.project, m.iid, options, api.WithContext(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (m *mergeRequest) Say(ctx context.Context, body string) error {
	_, _, err := m.client.Notes.CreateMergeRequestNote(m.project, m.iid, &api.CreateMergeRequestNoteOptions{Body: &body}, api.WithContext(ctx))
	return err
}

func (m *mergeRequest) Edit(ctx context.Context, note forge.Note, body string) error {
	_, _, err := m.client.Notes.UpdateMergeRequestNote(m.project, m.iid, note.ID, &api.UpdateMergeRequestNoteOptions{Body: &body}, api.WithContext(ctx))
	return err
}

func (m *mergeRequest) Resolve(ctx context.Context, note forge.Note) error {
	options := &api.ResolveMergeRequestDiscussionOptions{Resolved: new(true)}
	_, _, err := m.client.Discussions.ResolveMergeRequestDiscussion(m.project, m.iid, note.Thread, options, api.WithContext(ctx))
	return err
}
