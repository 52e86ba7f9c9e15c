package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/repaird/repaird/protocol/kit"
)

func TestGuests(t *testing.T) {
	// The scripts share a folder of plugins, and a model of their projects that spares them most runs of Maven.
	shared := t.TempDir()
	model := strings.ReplaceAll(guestModel, "LIB", shared)
	for _, words := range [][]string{
		{"go", "build", "-o", shared + "/repaird/plugins/", "../../examples/plugins/..."},
		{"mvn", "-B", "-q", "-f", "testdata/pom.xml", "-Pjunit-4", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
			"-DoutputDirectory=" + shared, "-DmarkersDirectory=" + shared, "-Dmdep.stripVersion"},
	} {
		if out, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	if err := os.WriteFile(shared+"/project.json", []byte(model), 0o644); err != nil {
		t.Fatal(err)
	}
	run(t, testscript.Params{Dir: "testdata/guests"}, "XDG_CONFIG_HOME="+shared, "MODEL="+shared+"/project.json", "REPAIR_CHAT_TRUST=", "REPAIR_CHAT_KEY=")
}

const guestModel = `{"schemaVersion": 1, "modules": [{
  "name": "app",
  "main": {"roots": ["src/main/java"], "classes": "target/classes"},
  "test": {"roots": ["src/test/java"], "classes": "target/test-classes", "classpath": ["target/classes", "LIB/junit.jar"]},
  "executions": [{"classpath": ["target/test-classes", "target/classes", "LIB/junit.jar", "LIB/hamcrest-core.jar"]}]
}]}`

// endpoint REPLY... starts a chat endpoint at $URL, which writes each request to asked/1, asked/2 and so on. A reply is a
// file with the model's words, an HTTP status, or "never". The last one repeats.
func endpoint(ts *testscript.TestScript, _ bool, replies []string) {
	work, asked := ts.Getenv("WORK"), 0
	ts.Check(os.RemoveAll(filepath.Join(work, "asked")))
	ts.Check(os.Mkdir(filepath.Join(work, "asked"), 0o755))
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Messages []struct{ Role, Content string }
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		log := "key: " + r.Header.Get("Authorization") + "\n"
		for _, m := range request.Messages {
			log += m.Role + ": " + m.Content + "\n"
		}
		mu.Lock()
		reply := replies[min(asked, len(replies)-1)]
		asked++
		_ = os.WriteFile(filepath.Join(work, "asked", strconv.Itoa(asked)), []byte(log), 0o644)
		mu.Unlock()
		if status, err := strconv.Atoi(reply); err == nil {
			http.Error(w, "no way, "+r.Header.Get("Authorization"), status)
		} else if reply == "never" {
			<-r.Context().Done()
		} else {
			text, _ := os.ReadFile(filepath.Join(work, reply))
			content, _ := json.Marshal(string(text))
			fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}`, content)
		}
	}))
	ts.Defer(server.Close)
	ts.Setenv("URL", server.URL+"/v1")
}

// rogue is a plugin that misbehaves as $ROGUE says, as a fixer and as a critic.
type rogue struct{}

func serveRogue() { kit.Serve(func(kit.Settings) (any, error) { return rogue{}, nil }) }

func (rogue) Propose(_ context.Context, sites []kit.Site) ([][]kit.Candidate, error) {
	if os.Getenv("ROGUE") == "hang" {
		select {}
	}
	proposed := make([][]kit.Candidate, len(sites))
	proposed[0] = []kit.Candidate{{Edits: []kit.Edit{{Start: 0, End: 1 << 20}}, Prior: 1}}
	return proposed, nil
}

func (rogue) Review(context.Context, []kit.Change) (kit.Opinion, error) { panic("out of ink") }
