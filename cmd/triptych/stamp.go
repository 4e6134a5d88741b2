package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
)

// addStampFlags gives a command the flags that place its runs in history.
func addStampFlags(cmd *cobra.Command, stamp *app.Stamp) {
	stamp.Commits = map[string]string{}
	cmd.Flags().Func("commit", "record the runs as those of the commit `[ID=]SHA`, for all or for one implementation (repeatable)", func(value string) error {
		at := strings.LastIndex(value, "=")
		implementation, commit := value[:max(at, 0)], strings.TrimSpace(value[at+1:])
		if commit == "" {
			return errors.New("the commit is empty")
		}
		stamp.Commits[implementation] = commit
		return nil
	})
	completeFlags(cmd, cobra.NoFileCompletions, "commit")
	timeFlag(cmd, &stamp.Time, "time", "place the runs in history at `TIME`")
}

func timeFlag(cmd *cobra.Command, value *time.Time, name, usage string) {
	cmd.Flags().TimeVar(value, name, time.Time{}, []string{time.RFC3339, time.DateOnly}, usage+", such as 2026-08-12 or 2026-08-12T09:30:00Z")
	completeFlags(cmd, cobra.NoFileCompletions, name)
}
