package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/daemon/doctor"
	"github.com/repaird/repaird/internal/plain"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Say what is missing on this machine, and how to get it", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) (err error) {
			for _, f := range doctor.Examine(c.Context()) {
				mark, text := "ok", f.Found
				if f.Problem != nil {
					mark, text = "warning", f.Problem.Error()
				}
				if f.Problem != nil && !f.Optional {
					mark, err = "missing", exitStatus(2)
				}
				fmt.Printf("%-8s %s: %s\n", mark, f.Name, plain.Text(text))
			}
			return err
		},
	}
}
