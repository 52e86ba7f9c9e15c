package cli

import (
	"github.com/spf13/cobra"

	"github.com/repaird/repaird/fixer/chat"
	"github.com/repaird/repaird/protocol/kit"
)

func chatCommand() *cobra.Command {
	return &cobra.Command{
		Use: chat.PluginCommand, Short: "Serve the chat fixer to the daemon", Hidden: true, Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { kit.Serve(chat.Open) },
	}
}
