package kit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
)

// Serve answers the process that started this one, until either ends. open returns a Fixer,
// an Adviser or a Critic, or a value that is several. Its error reaches the user in its own words.
// Nothing may be printed on standard output before Serve is called.
func Serve(open func(Settings) (any, error)) {
	go exitWithParent(os.Getppid())
	goplugin.Serve(&goplugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{service: binding{&server{open: open}}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, JSONFormat: true}),
	})
}

// exitWithParent is needed because go-plugin keeps listening after its client is killed.
func exitWithParent(parent int) {
	for os.Getppid() == parent {
		time.Sleep(time.Second)
	}
	os.Exit(1)
}

// server has the methods that net/rpc calls. Open comes before the others.
type server struct {
	open     func(Settings) (any, error)
	plugin   any
	contexts contexts
}

func (s *server) Open(settings Settings, info *Info) (err error) {
	if s.plugin, err = s.open(settings); err != nil {
		return err
	}
	_, info.Fixer = s.plugin.(Fixer)
	_, info.Adviser = s.plugin.(Adviser)
	_, info.Critic = s.plugin.(Critic)
	if !info.Fixer && !info.Adviser && !info.Critic {
		return fmt.Errorf("%T is neither a kit.Fixer, a kit.Adviser nor a kit.Critic; check its methods", s.plugin)
	}
	if p, ok := s.plugin.(interface{ Status() string }); ok {
		info.Status = p.Status()
	}
	return nil
}

// as calls the plugin in one of its roles.
func as[Role, Reply any](s *server, r *request, reply *Reply, call func(context.Context, Role) (Reply, error)) (err error) {
	defer s.contexts.forget(r.Call)
	role, ok := s.plugin.(Role)
	if !ok {
		return errors.ErrUnsupported
	}
	*reply, err = call(s.contexts.of(r.Call), role)
	return err
}

func (s *server) Propose(r *request, reply *[][]Candidate) error {
	return as(s, r, reply, func(ctx context.Context, f Fixer) ([][]Candidate, error) { return f.Propose(ctx, unpack(r)) })
}

func (s *server) Score(r *request, reply *[]float64) error {
	return as(s, r, reply, func(ctx context.Context, f Scorer) ([]float64, error) {
		return f.Score(ctx, unpack(r)[0], r.Candidates)
	})
}

func (s *server) Advise(r *request, reply *Answer) error {
	return as(s, r, reply, func(ctx context.Context, a Adviser) (Answer, error) { return a.Advise(ctx, r.Question) })
}

func (s *server) Review(r *request, reply *Opinion) error {
	return as(s, r, reply, func(ctx context.Context, c Critic) (Opinion, error) { return c.Review(ctx, r.Patch) })
}
