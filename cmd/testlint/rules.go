package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"testlint/analyzers"
)

func rulesCommand() *cobra.Command {
	var s selection
	cmd := &cobra.Command{
		Use:   "rules [flags]",
		Short: "List the rules, and say which are on",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := s.settings()
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "RULE\tFAMILY\tPRESET\tSTATE\tREPORTS")
			for _, r := range analyzers.Rules() {
				state := "on"
				if !analyzers.Selects(settings, r) {
					state = "off"
				} else if r.Severity == analyzers.Hint {
					state = "hint"
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.ID, r.Family, r.Preset, state, r.Summary)
			}
			return table.Flush()
		},
	}
	s.addConfigFlag(cmd)
	s.addRuleFlags(cmd)
	return cmd
}

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "explain RULE",
		Short:     "Show what a rule reports, why, and what it leaves alone",
		ValidArgs: ruleIDs(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New(`explain takes one rule; "testlint rules" lists them`)
			}
			if ids := analyzers.Names().Rules[strings.ToLower(args[0])]; len(ids) > 1 {
				return fmt.Errorf("%q is a family; explain takes one of its rules: %s", args[0], strings.Join(ids, ", "))
			}
			id, err := analyzers.Choose("rule", args[0], cmd.ValidArgs)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), analyzers.Rules()[slices.Index(cmd.ValidArgs, id)].Page())
			return err
		},
	}
}

func ruleIDs() []string {
	var ids []string
	for _, r := range analyzers.Rules() {
		ids = append(ids, r.ID)
	}
	return ids
}
