package kit

import (
	"net/rpc"

	goplugin "github.com/hashicorp/go-plugin"

	"github.com/repaird/repaird/protocol"
)

// Version is that of the protocol. Messages travel as gob, so a field can be added without a new one.
const Version = 1

var handshake = goplugin.HandshakeConfig{ProtocolVersion: Version, MagicCookieKey: "REPAIRD_PLUGIN", MagicCookieValue: "kit"}

const service = "repaird"

// Settings are a plugin's options by name.
type Settings map[string]string

// Info is what a plugin says of itself once it is open.
type Info struct {
	Fixer, Adviser, Critic bool
	// Status is the result of its method Status() string, if it has one.
	Status string
}

// request carries any role's arguments, with each file and each set of facts once. It is an alias since net/rpc takes no unexported type.
type request = struct {
	Files []File
	Facts []protocol.Facts
	Sites []wireSite
	// Candidates are those to score, at the only site.
	Candidates []Candidate
	Question   Question
	Patch      []Change
	// Call is the number by which the request is cancelled.
	Call uint64
}

// wireSite has indexes for the site's pointers. Facts may be -1.
type wireSite struct {
	Site        Site
	File, Facts int
}

func pack(sites []Site) *request {
	r := &request{}
	files, facts := map[File]int{}, map[*protocol.Facts]int{nil: -1}
	for _, s := range sites {
		if _, sent := files[*s.File]; !sent {
			files[*s.File], r.Files = len(r.Files), append(r.Files, *s.File)
		}
		if _, sent := facts[s.Facts]; !sent {
			facts[s.Facts], r.Facts = len(r.Facts), append(r.Facts, *s.Facts)
		}
		w := wireSite{s, files[*s.File], facts[s.Facts]}
		w.Site.File, w.Site.Facts = nil, nil
		r.Sites = append(r.Sites, w)
	}
	return r
}

func unpack(r *request) []Site {
	sites := make([]Site, len(r.Sites))
	for i, w := range r.Sites {
		sites[i] = w.Site
		if sites[i].File = &r.Files[w.File]; w.Facts >= 0 {
			sites[i].Facts = &r.Facts[w.Facts]
		}
	}
	return sites
}

// binding is go-plugin's view of a plugin. Only the serving side has a server.
type binding struct{ server *server }

func (b binding) Server(*goplugin.MuxBroker) (any, error) { return b.server, nil }

func (binding) Client(_ *goplugin.MuxBroker, c *rpc.Client) (any, error) { return c, nil }
