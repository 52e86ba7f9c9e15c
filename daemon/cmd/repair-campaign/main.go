// Command repair-campaign is what `repair campaign` turns into once it has read its
// flags. It is apart so that repair links neither Temporal nor the clouds' libraries.
package main

import (
	"os"

	"github.com/repaird/repaird/daemon/campaign"
)

func main() { os.Exit(campaign.Main()) }
