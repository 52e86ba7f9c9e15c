package e2e

import (
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCampaign(t *testing.T) {
	temporal := os.Getenv("REPAIR_TEST_TEMPORAL")
	if temporal == "" {
		t.Skip("REPAIR_TEST_TEMPORAL is not set")
	}
	repair, _ := exec.LookPath("repair") // TestMain has put it there.
	goTool(t, "build", "-ldflags=-w", "-o", filepath.Dir(repair), "../cmd/repair-campaign")
	port := freePort(t)
	gate := httptest.NewUnstartedServer(gatekeeper("127.0.0.1:"+port, "open-sesame"))
	gate.EnableHTTP2 = true
	gate.StartTLS()
	t.Cleanup(gate.Close)
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: gate.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, testscript.Params{Dir: "testdata/campaign"}, "SERVER="+temporal, "PORT="+port, "GATE="+gate.Listener.Addr().String(),
		"TEMPORAL_TLS_SERVER_CA_CERT_PATH="+authority, "TEMPORAL_CONFIG_FILE="+os.DevNull)
}

// gatekeeper lets calls with an API key through to a development server, which has neither keys nor TLS.
func gatekeeper(server, key string) http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server})
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	proxy.Transport, proxy.ErrorLog = transport, log.New(io.Discard, "", 0)
	// gRPC's errors are headers that end the stream, so nothing may be flushed early.
	proxy.ModifyResponse = func(r *http.Response) error {
		if r.Header.Get("Grpc-Status") != "" {
			r.ContentLength = 0
		}
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	})
}

func TestRepairLinksNothingForCampaigns(t *testing.T) {
	if found := regexp.MustCompile(`(?m)^(go\.temporal\.io|gocloud\.dev)/.*`).FindString(goTool(t, "list", "-deps", "../cmd/repair")); found != "" {
		t.Errorf("repair imports %s", found)
	}
}

func goTool(t *testing.T, args ...string) string {
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func freePort(t *testing.T) string {
	free, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer free.Close()
	return strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
}
