package plugin

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol/kit"
)

// Settings are a plugin's options by name.
type Settings = kit.Settings

// Opener makes the fixer that a plugin serves. If that has a method
// Status() string, users are shown what it returns.
type Opener func(Settings) (fixer.Fixer, error)

// Serve is kit.Serve for a fixer that works on our own syntax trees.
func Serve(open Opener) {
	kit.Serve(func(settings Settings) (any, error) {
		f, err := open(settings)
		return &server{fixer: f}, err
	})
}

// parsedFiles is the number of files whose trees are kept between requests.
const parsedFiles = 8

// server is a kit.Fixer and a kit.Scorer.
type server struct {
	fixer fixer.Fixer

	mutex  sync.Mutex
	parsed []*java.File
}

func (s *server) Status() string {
	if f, ok := s.fixer.(interface{ Status() string }); ok {
		return f.Status()
	}
	return ""
}

func (s *server) Propose(ctx context.Context, asked []kit.Site) (reply [][]kit.Candidate, err error) {
	sites := make([]fixer.Site, len(asked))
	for i := range asked {
		if sites[i], err = s.site(asked[i]); err != nil {
			return nil, err
		}
	}
	proposed, err := s.fixer.Propose(ctx, sites)
	for _, candidates := range proposed {
		reply = append(reply, toKit(candidates))
	}
	return reply, err
}

func (s *server) Score(ctx context.Context, asked kit.Site, candidates []kit.Candidate) ([]float64, error) {
	scorer, ok := s.fixer.(fixer.Scorer)
	if !ok {
		return slices.Repeat([]float64{math.NaN()}, len(candidates)), nil
	}
	site, err := s.site(asked)
	if err != nil {
		return nil, err
	}
	return scorer.Score(ctx, site, fromKit(candidates, site.Node.File))
}

func (s *server) site(site kit.Site) (fixer.Site, error) {
	node := s.parse(site.File).Root.Covering(site.Start, site.End).Enclosing(site.Kind)
	if node == nil {
		return fixer.Site{}, fmt.Errorf("%s has no %s at offset %d; the plugin was built with another grammar", site.File.Path, site.Kind, site.Start)
	}
	return fixer.Site{Node: node, Facts: site.Facts, Failures: site.Failures}, nil
}

func (s *server) parse(f *kit.File) *java.File {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if i := slices.IndexFunc(s.parsed, func(p *java.File) bool { return p.Path == f.Path && p.Text == f.Text }); i >= 0 {
		return s.parsed[i]
	}
	file := java.Parse(f.Path, f.Text)
	s.parsed = append([]*java.File{file}, s.parsed[:min(len(s.parsed), parsedFiles-1)]...)
	return file
}
