//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package runner

import (
	"golang.org/x/sys/unix"

	"triptych/model"
)

// memoryNow knows nothing here until the process has exited.
func (*processTree) memoryNow() (lower, upper model.Count) { return 0, 0 }

// inheritedPeak is 0, since here a process's count begins with itself.
func inheritedPeak() model.Count { return 0 }

func processor() string {
	name, _ := unix.Sysctl(processorSysctl) // then it is not known
	return name
}

func memory() uint64 {
	size, _ := unix.SysctlUint64(memorySysctl) // as above
	return size
}
