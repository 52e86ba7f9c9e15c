package pretrained

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/internal/hub/hubtest"
)

func find(t *testing.T, h *hubtest.Hub, name, dir string) (string, error) {
	return Find(t.Context(), name, dir, h.Env, func(string) {})
}

func downloads(h *hubtest.Hub) (names []string) {
	for _, r := range h.Requests() {
		if r.Method == http.MethodHead {
			names = append(names, filepath.Base(r.URL.Path))
		}
	}
	return slices.Sorted(slices.Values(names))
}

func TestAModelIsFetchedOnceAndRunsFromTheCache(t *testing.T) {
	files := tiny(t, map[string][]byte{"model.safetensors": {1}})
	for _, name := range []string{"model.onnx", "model.onnx_data", "model_fp16.onnx"} {
		files["onnx/"+name] = files[name]
		delete(files, name)
	}
	h := hubtest.New(t, files)
	h.Interfere(func(w http.ResponseWriter, r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "_data") })
	if _, err := find(t, h, hubtest.ID, t.TempDir()); !strings.Contains(fmt.Sprint(err), "fetch onnx/model.onnx_data") {
		t.Fatalf("without the weights: %v", err)
	}
	h.Interfere(nil)
	h.Requests()
	folder, err := find(t, h, hubtest.ID, t.TempDir())
	if got := fmt.Sprint(downloads(h)); err != nil || !strings.HasPrefix(got, "[model.onnx model.onnx_data") || len(filesIn(folder)) != 5 {
		t.Fatalf("fetched %s, and has %s: %v", got, filesIn(folder), err)
	}
	wantProposed(t, open(t, folder), siteOn(buggy, 3), "i > v", "i >= v")
	for _, name := range []string{hubtest.ID, hubtest.ID + "@main", hubtest.ID + "@" + hubtest.Commit} {
		if again, err := find(t, h, name, t.TempDir()); again != folder || len(h.Requests()) > 0 {
			t.Errorf("%s was not taken from the cache: %v", name, err)
		}
	}
}

func TestFoldersAreNotAskedOfTheHub(t *testing.T) {
	h, dir := hubtest.New(t, nil), t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"models/ours/model.json": {}}); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"models/ours": dir + "/models/ours <nil>",
		"models/uors": "there is no folder " + dir + "/models/uors; if you mean the model on Hugging Face, write models/uors@main",
		"models":      "models is not a model folder",
		"ours":        "there is no folder " + dir + "/ours; model takes a folder, or a Hugging Face id",
		"/absent/a":   "there is no folder /absent/a;",
	} {
		if got := fmt.Sprintln(find(t, h, name, dir)); !strings.Contains(got, want) || len(h.Requests()) > 0 {
			t.Errorf("%s gave %s", name, got)
		}
	}
	if _, err := find(t, h, "modles/ours", dir); !strings.Contains(fmt.Sprint(err), "there is no folder "+dir+"/modles/ours, and no model") {
		t.Error(err)
	}
}

func TestTheExportCommandKeepsAFolderInOneWord(t *testing.T) {
	if got := exportAdvice("/Bo's $models"); !strings.Contains(got, `--model '/Bo'\''s $models' FOLDER`) {
		t.Error(got)
	}
}

func TestModelsThatCannotBeUsedAreRefused(t *testing.T) {
	for _, c := range []struct {
		changes map[string][]byte
		// early says that the refusal comes before anything large is fetched.
		early bool
		want  string
	}{
		{map[string][]byte{configFile: []byte(`{"model_type": "t5", "is_encoder_decoder": true}`)}, true, "it is an encoder-decoder (t5)"},
		{map[string][]byte{configFile: []byte(`{"model_type": "bert", "architectures": ["BertForMaskedLM"]}`)}, true, "it is a BertForMaskedLM"},
		{map[string][]byte{configFile: []byte(`{"port": 80}`)}, true, "has no model_type"},
		{map[string][]byte{configFile: []byte(`{`)}, true, "read config.json"},
		{map[string][]byte{"model.onnx": nil, "model_fp16.onnx": nil}, true, "`optimum-cli export onnx --task text-generation-with-past --model "},
		{map[string][]byte{"tokenizer.json": nil}, true, "it has no tokenizer.json"},
		{map[string][]byte{"tokenizer.json": []byte(`{"model": {"type": "Unigram"}}`)}, false, "unsupported tokenizer type: Unigram"},
		{map[string][]byte{"tokenizer.json": tinyTokenizer(slices.Repeat([]string{"<a>"}, 40)...)}, false, "they are of different models"},
		{map[string][]byte{"model.onnx": []byte("version https://git-lfs")}, false, "model.onnx cannot be loaded"},
		{map[string][]byte{"model.onnx_data": nil}, false, "model.onnx_data"},
	} {
		files := tiny(t, c.changes)
		if _, err := Open("neural", model.Config{Folder: folderOf(t, files), Device: "cpu"}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: got %v", c.want, err)
		}
		if h := hubtest.New(t, files); c.early {
			if _, err := find(t, h, hubtest.ID, t.TempDir()); !strings.Contains(fmt.Sprint(err), c.want) || len(downloads(h)) != 1 {
				t.Errorf("%q: the hub's gave %v", c.want, err)
			}
		}
	}
	if _, err := Open("neural", model.Config{Folder: folderOf(t, tiny(t, nil)), Device: "cuda"}); !strings.Contains(fmt.Sprint(err), "device cuda does not work") {
		t.Errorf("CUDA, which the installed runtime lacks, gave %v", err)
	}
}
