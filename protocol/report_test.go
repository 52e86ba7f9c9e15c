package protocol

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type schema struct {
	Ref        string             `json:"$ref"`
	Defs       map[string]*schema `json:"$defs"`
	Properties map[string]*schema
	Items      *schema
}

// Real reports are validated against the schema in daemon/e2e.
func TestTheSchemaHasEveryFieldOfAReport(t *testing.T) {
	data, err := os.ReadFile("report.schema.json")
	var root schema
	if err != nil || json.Unmarshal(data, &root) != nil {
		t.Fatal("report.schema.json is unreadable", err)
	}
	var compare func(reflect.Type, *schema)
	compare = func(goType reflect.Type, s *schema) {
		if goType.Kind() == reflect.Pointer {
			goType = goType.Elem()
		}
		if goType.Kind() == reflect.Slice {
			compare(goType.Elem(), s.Items)
		}
		if goType.Kind() != reflect.Struct {
			return
		}
		properties := map[string]*schema{}
		maps.Copy(properties, s.Properties)
		if shared := root.Defs[strings.TrimPrefix(s.Ref, "#/$defs/")]; shared != nil {
			maps.Copy(properties, shared.Properties)
		}
		for _, field := range reflect.VisibleFields(goType) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if properties[name] != nil {
				compare(field.Type, properties[name])
			} else if !field.Anonymous {
				t.Errorf("the schema lacks %s.%s", goType.Name(), name)
			}
			delete(properties, name)
		}
		if len(properties) > 0 {
			t.Errorf("%s lacks %v", goType.Name(), slices.Sorted(maps.Keys(properties)))
		}
	}
	compare(reflect.TypeFor[Report](), &root)
}

func TestRunningOutOfTimeIsAnAnswerOnlyOnceTestsHaveFailed(t *testing.T) {
	early, late := Report{Job: "fix", Outcome: OutOfTime}, Report{Job: "fix", Outcome: OutOfTime, FailingTests: []FailingTest{{}}}
	if early.ExitStatus() != 2 || late.ExitStatus() != 1 {
		t.Errorf("the statuses are %d and %d", early.ExitStatus(), late.ExitStatus())
	}
}

func TestTheWorstVerdictGivesTheExitStatus(t *testing.T) {
	for want, verdicts := range [][]Verdict{{Passes, Passes}, {Passes, DoesNotApply}, {StillFails, NotJudged, Passes}} {
		r := Report{Job: "validate", Outcome: Validated}
		for _, v := range verdicts {
			r.Verdicts = append(r.Verdicts, PatchVerdict{Verdict: v})
		}
		if r.ExitStatus() != want {
			t.Errorf("%v give the status %d", verdicts, r.ExitStatus())
		}
	}
}
