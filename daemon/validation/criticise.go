package validation

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/repaird/repaird/critics/opinion"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

// Criticise puts each patch that passes before the user's critics. From the first error on, those patches are not judged.
func Criticise(ctx context.Context, panel opinion.Panel, p *protocol.Project, patches Patches, verdicts []protocol.PatchVerdict) (err error) {
	tree := patch.NewTree(p.Root)
	for i := range verdicts {
		v := &verdicts[i]
		if v.Verdict != protocol.Passes || len(panel) == 0 {
			continue
		}
		var found opinion.Finding
		if err == nil {
			found, err = review(ctx, panel, p, tree, filepath.Join(patches.Dir, v.Patch))
		}
		switch {
		case err != nil:
			v.Verdict, v.Detail = protocol.NotJudged, "it passes the tests, but the critics have not seen it: "+err.Error()
		case found.Verdict != "":
			v.Verdict, v.Detail = found.Verdict, found.Detail
		case found.Doubts != nil:
			var said []string
			for _, doubt := range found.Doubts {
				said = append(said, doubt.String())
			}
			// Patches that make the same change share their flags.
			v.Flags, v.Detail = append(v.Flags[:len(v.Flags):len(v.Flags)], protocol.Doubted), strings.Join(said, "; ")
		}
	}
	return err
}

func review(ctx context.Context, panel opinion.Panel, p *protocol.Project, tree *patch.Tree, path string) (opinion.Finding, error) {
	text, err := patch.Read(path)
	if err != nil {
		return opinion.Finding{}, err
	}
	files, err := tree.Apply(text)
	if err != nil {
		return opinion.Finding{}, err
	}
	changes := make([]kit.Change, len(files))
	for i, f := range files {
		changes[i] = kit.Change{Path: f.Path, Before: string(f.Before), After: string(f.After)}
		if set := project.SetOf(p, f.Path); set != nil {
			changes[i].Before, changes[i].After = project.Decode(set, f.Before), project.Decode(set, f.After)
		}
	}
	return panel.Review(ctx, changes)
}
