package cli

import (
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/fixer/chat"
	"github.com/repaird/repaird/protocol/kit"
)

// userEnv is the environment as the user has set it. Its first call takes the chat fixer's key out
// of this process's own, so that no build or daemon inherits it: the key travels in requests alone.
var userEnv = sync.OnceValue(func() []string {
	defer func() { _ = os.Unsetenv(chat.KeyVariable) }()
	return os.Environ()
})

func chatCommand() *cobra.Command {
	return &cobra.Command{
		Use: chat.PluginCommand, Short: "Serve the chat fixer to the daemon", Hidden: true, Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { kit.Serve(chat.Open) },
	}
}
