//go:build unix

package explorer

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// suspend stops the process group until a shell resumes it. Without a job-control
// shell the system ignores the signal, so no more than a moment is waited for.
func suspend() error {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return err
	}
	// A timer runs on while the process is stopped, so the wait is in steps.
	for range 10 {
		select {
		case <-resumed:
			return nil
		case <-time.After(20 * time.Millisecond):
		}
	}
	return errors.New("there is no shell to suspend to")
}
