package race

import (
	"os"
	"regexp"
	"runtime"
	"strconv"

	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/protocol"
)

func describeMachine(jdk jvm.JDK) protocol.Machine {
	kibibytes, _ := strconv.ParseInt(lookUp("/proc/meminfo", `MemTotal:\s*(\d+)`), 10, 64)
	return protocol.Machine{
		CPU: lookUp("/proc/cpuinfo", `model name\s*: (.*)`), Cores: runtime.GOMAXPROCS(0), Memory: kibibytes << 10,
		Platform: runtime.GOOS + "/" + runtime.GOARCH, JDK: jdk.Version(),
	}
}

// lookUp returns the pattern's first group, or "" where the system does not say.
func lookUp(file, pattern string) string {
	text, _ := os.ReadFile(file)
	if m := regexp.MustCompile(pattern).FindSubmatch(text); m != nil {
		return string(m[1])
	}
	return ""
}
