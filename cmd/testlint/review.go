package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/forge"
	"testlint/cmd/testlint/internal/forge/github"
	"testlint/cmd/testlint/internal/forge/gitlab"
	"testlint/cmd/testlint/internal/format"
	"testlint/cmd/testlint/internal/review"
)

// A host is a CI system with its forge.
type host struct {
	flag, tokenName string // environment variables
	rights          string
	connect         func(token string, client *http.Client) (forge.Forge, error)
	annotates       bool // its logs can put findings on the diff without a token
}

var hosts = []host{
	{"GITHUB_ACTIONS", "GITHUB_TOKEN", github.Rights, github.FromEnv, true},
	{"GITLAB_CI", "GITLAB_TOKEN", gitlab.Rights, gitlab.FromEnv, false},
}

// reviewing holds the flags of the review command, and the forge that it finds.
type reviewing struct {
	search
	dryRun bool

	host  host
	forge forge.Forge // nil for a dry run from a revision
}

func reviewCommand() *cobra.Command {
	var r reviewing
	cmd := &cobra.Command{
		Use:   "review [flags] [packages]",
		Short: "Post the findings of a pull or merge request as review comments",
		Long: `Post what a pull or merge request brought as review comments, and resolve those that are mended.

In GitHub Actions it needs GITHUB_TOKEN, and in GitLab CI GITLAB_TOKEN. The rest comes from the
job's variables. The request's head commit must be checked out, with its history.`,
		Example: "  testlint review\n  testlint review --dry-run --new-from-rev origin/main",
		RunE: func(cmd *cobra.Command, patterns []string) error {
			err := r.run(cmd, patterns)
			return forge.Explain(err, r.host.rights)
		},
	}
	r.addFlags(cmd)
	cmd.Flags().BoolVar(&r.dryRun, "dry-run", false, "print the review and post nothing; with --new-from-rev, needs no forge")
	return cmd
}

func (r *reviewing) run(cmd *cobra.Command, patterns []string) error {
	if err := r.connect(cmd); err != nil {
		return err
	}
	request, err := r.request(cmd.Context())
	if err != nil {
		return err
	}
	found, err := r.find(cmd, patterns)
	if err != nil {
		return err
	}
	found.summarise(cmd.ErrOrStderr())
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	err = r.publish(cmd, &review.Review{
		Request: request, Change: r.change, Findings: found.findings, Incomplete: found.incomplete,
		Scope: fmt.Sprintf("%q %q %q", r.change.Path(dir), patterns, r.tags),
	})
	if forge.Denied(err) && r.host.annotates {
		fmt.Fprintln(cmd.ErrOrStderr(), "testlint: the token cannot comment, as on a fork's request, so the findings are annotations")
		err = format.GitHub(cmd.OutOrStdout(), format.Run{Findings: found.findings})
	}
	return cmp.Or(err, found.status())
}

// connect finds the job's forge. It comes first, so that no other program sees a token.
func (r *reviewing) connect(cmd *cobra.Command) error {
	var token string
	var tokens []string
	for _, h := range hosts {
		tokens = append(tokens, forge.Token(h.tokenName))
		if os.Getenv(h.flag) == "true" {
			r.host, token = h, forge.Token(h.tokenName)
		}
	}
	if err := forge.Hide(tokens); err != nil {
		return err
	}
	switch {
	case r.dryRun && r.newFromRev != "":
		return nil
	case r.host.connect == nil:
		return errors.New("review runs in GitHub Actions or GitLab CI; elsewhere, try testlint review --dry-run --new-from-rev origin/main")
	case token == "":
		return errors.New("no token: " + r.host.rights)
	}
	var err error
	r.forge, err = r.host.connect(token, forge.Client(cmd.ErrOrStderr()))
	return err
}

// request returns what to review, and sets the change by which the search filters.
func (r *reviewing) request(ctx context.Context) (request *forge.Request, err error) {
	if r.forge == nil {
		if r.change, err = changes.Since(ctx, r.newFromRev); err != nil {
			return nil, err
		}
		return &forge.Request{Head: r.change.Head, Diff: r.change.Diff}, nil
	}
	if err := forge.Persist(ctx, func() (err error) {
		request, err = r.forge.Request(ctx)
		return err
	}); err != nil {
		return nil, err
	}
	if r.change, err = changes.Since(ctx, cmp.Or(r.newFromRev, request.Base)); err != nil {
		return nil, err
	}
	if r.change.Head != request.Head {
		return nil, fmt.Errorf("the request's head is %.12s, but %.12s is checked out: check out the head, not a merge commit; after a newer push, that push's job does the review",
			request.Head, r.change.Head)
	}
	return request, nil
}

func (r *reviewing) publish(cmd *cobra.Command, rev *review.Review) error {
	ctx := cmd.Context()
	return forge.Persist(ctx, func() (err error) {
		var notes []forge.Note
		if r.forge != nil {
			if notes, err = r.forge.Notes(ctx); err != nil {
				return err
			}
		}
		plan := rev.Plan(notes)
		if r.dryRun {
			fmt.Fprint(cmd.OutOrStdout(), plan)
		} else if resolved, err := plan.Publish(ctx, r.forge); err != nil {
			return err
		} else if !resolved {
			fmt.Fprintln(cmd.ErrOrStderr(), "testlint: mended threads are marked so but stay open: the token may not resolve them, for which GitHub asks contents: write")
		}
		summary := fmt.Sprintf("%s, %d mended", format.Count(len(plan.Comments), "new comment", "new comments"), len(plan.Mended))
		if r.dryRun {
			summary += "; nothing was posted"
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "testlint:", summary)
		return nil
	})
}
