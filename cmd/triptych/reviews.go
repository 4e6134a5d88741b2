package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/fixtures/review"
	"triptych/model"
)

// readReviews checks the review log against a comparison, and warns of the lines that it skips.
func readReviews(cmd *cobra.Command, files *workspace, c *compare.Comparison) (*compare.Reviews, error) {
	decisions, warnings, err := review.Read(files.reviewPath())
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		warn(cmd, warning)
	}
	return compare.NewReviews(c, decisions), nil
}

// readEveryReview is for a gate: a line that cannot be read may be the one that withdrew a decision.
func readEveryReview(files *workspace, c *compare.Comparison) (*compare.Reviews, error) {
	decisions, skipped, err := review.Read(files.reviewPath())
	if err != nil {
		return nil, err
	}
	if len(skipped) > 0 {
		return nil, fmt.Errorf("the review log has lines that cannot be read, so it is not known which decisions are in force:\n  %s", strings.Join(skipped, "\n  "))
	}
	return compare.NewReviews(c, decisions), nil
}

// compareAndReview is for a command whose answer depends on the decisions.
func compareAndReview(cmd *cobra.Command, files *workspace) (*compare.Comparison, *compare.Reviews, error) {
	c, err := files.compare(cmd.Context(), nil)
	if err != nil {
		return nil, nil, err
	}
	reviews, err := readReviews(cmd, files, c)
	return c, reviews, err
}

func warn(cmd *cobra.Command, message string) {
	cmd.PrintErrln("triptych: warning:", model.Escape(message))
}
