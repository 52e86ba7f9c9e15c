package pretrained

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/internal/hub"
)

// Find returns the folder that the option model names: one that is relative to dir, or
// that of a Hugging Face id in the cache. It fetches only a model that the cache lacks.
func Find(ctx context.Context, name, dir string, env []string, progress func(line string)) (string, error) {
	folder := name
	if !filepath.IsAbs(name) {
		folder = filepath.Join(dir, name)
	}
	if Holds(folder) || exists(filepath.Join(folder, model.ManifestFile)) {
		return folder, nil
	} else if exists(folder) {
		return "", fmt.Errorf("%s is not a model folder; name one with the %s that `repair train` writes, or with a pretrained model's %s", folder, model.ManifestFile, configFile)
	}
	repo := hub.Parse(name, env)
	switch {
	case repo == nil:
		return "", fmt.Errorf("there is no folder %s; model takes a folder, or a Hugging Face id such as OWNER/NAME or OWNER/NAME@REVISION", folder)
	case !strings.Contains(name, "@") && exists(filepath.Dir(folder)):
		// That is likelier a slip than an id, and a stranger's model must not stand in for it.
		return "", fmt.Errorf("there is no folder %s; if you mean the model on Hugging Face, write %s@main", folder, name)
	}
	if cached := repo.Cached(); Holds(cached) {
		if _, err := needed(filesIn(cached), repo.ID); err == nil {
			return cached, nil
		}
	}
	names, err := repo.List(ctx)
	if err != nil {
		return "", fmt.Errorf("there is no folder %s, and no model %s can be had: %w", folder, name, err)
	}
	if err := fetch(ctx, repo, names, progress); err != nil {
		return "", fmt.Errorf("the model %s: %w", name, err)
	}
	return repo.Folder(), nil
}

// fetch refuses a model that is of no use before it fetches anything large.
func fetch(ctx context.Context, repo *hub.Repo, names []string, progress func(string)) error {
	if !slices.Contains(names, configFile) {
		return fmt.Errorf("it has no %s; choose one in the layout of transformers", configFile)
	}
	if err := repo.Fetch(ctx, configFile, progress); err != nil {
		return err
	}
	if _, err := readConfig(repo.Folder()); err != nil {
		return err
	}
	files, err := needed(names, repo.ID)
	if err != nil {
		return err
	}
	for _, name := range files {
		if err := repo.Fetch(ctx, name, progress); err != nil {
			return err
		}
	}
	return repo.Remember()
}
