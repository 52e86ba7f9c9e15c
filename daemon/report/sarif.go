package report

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// GitHub shows 5,000 results of a run, and refuses a file that has 25,000.
const sarifResults, sarifSuspects = 5000, 10

// object is a JSON object of SARIF 2.1.0, whose schema the tests hold it to.
type object = map[string]any

var sarifRules = map[string]string{
	"patch":          "A patch makes failing tests pass",
	"suspect":        "The failing tests make this line suspect",
	"survivor":       "No test catches a change to this line",
	"patch-passes":   "A given patch passes the tests",
	"patch-rejected": "A given patch does not pass the tests, or could not be judged",
}

// SARIF has a result for each patch, with its fix, or else for each lead. Paths start at the repository's root.
func (r *Result) SARIF() ([]byte, error) {
	results := first(sarifResults, slices.Concat(r.patchResults(), r.leadResults(), r.verdictResults()))
	var rules []object
	for _, id := range slices.Sorted(maps.Keys(sarifRules)) {
		rules = append(rules, object{"id": id, "shortDescription": object{"text": sarifRules[id]}})
	}
	notifications := []object{{"level": "note", "message": message(cmp.Or(r.Message, headline(r.Report)))}}
	for _, warning := range r.Warnings {
		notifications = append(notifications, object{"level": "warning", "message": message(warning)})
	}
	return plain.JSON(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "repaird", "version": protocol.Version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": r.ExitStatus() < 2, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			// Null would say that the tool did not run.
			"results": append([]object{}, results...),
		}},
	})
}

// sarifSyntax is that of links and placeholders, which a viewer finds in plain text too.
var sarifSyntax = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// message has a form in Markdown for the viewers that prefer it, or would read the plain one as such.
func message(text string) object {
	braces := strings.NewReplacer("{", "{{", "}", "}}")
	return object{"text": sarifSyntax.Replace(plain.Clip(plain.Line(text), maxLine)), "markdown": braces.Replace(prose(text))}
}

func (r *Result) artifact(file string) object {
	return object{"uri": (&url.URL{Path: r.inRepository(file)}).String(), "uriBaseId": "%SRCROOT%"}
}

func (r *Result) result(rule, level, file string, line int, text string) object {
	location := object{"artifactLocation": r.artifact(file), "region": object{"startLine": max(line, 1)}}
	return object{"ruleId": rule, "level": level, "message": message(text), "locations": []object{{"physicalLocation": location}}}
}

func (r *Result) patchResults() (results []object) {
	for i, p := range r.Patches {
		text := fmt.Sprintf("%s changes this line. %s", p.File, evidence(p))
		for _, concern := range append(concerns(p), doubts(p)...) {
			text += " Warning: " + concern + "."
		}
		if len(p.StillFailing) > 0 {
			text += fmt.Sprintf(" It leaves %s failing.", plain.Count(len(p.StillFailing), "test"))
		}
		result := r.result("patch", "note", p.Source, p.Line, text+" "+caution)
		if i == 0 {
			result["level"] = "error"
		}
		// Once a patch is applied, the lines of every fix are no longer those of the file.
		if changes := r.artifactChanges(p); changes != nil && !r.Patches[0].Applied {
			result["fixes"] = []object{{"description": message("Apply " + p.File), "artifactChanges": changes}}
		}
		results = append(results, result)
	}
	return results
}

// artifactChanges returns nil unless it can give the whole patch.
func (r *Result) artifactChanges(p protocol.Patch) (all []object) {
	for _, file := range p.Edits() {
		edits := r.replacements(file.Diff)
		if edits == nil {
			return nil
		}
		all = append(all, object{"artifactLocation": r.artifact(file.Source), "replacements": edits})
	}
	return all
}

// replacements swap whole lines. There are none if the new text holds a secret, since a mask would make the fix wrong.
func (r *Result) replacements(diff string) (all []object) {
	for _, stretch := range changes(readDiff(diff)) {
		start, inserted := stretch[0].Old, ""
		region := object{"startLine": start, "startColumn": 1, "endLine": start, "endColumn": 1}
		for i, line := range stretch {
			switch {
			case line.Kind == added:
				inserted += line.text + line.end
			case line.Kind == removed:
				region["endLine"] = line.Old + 1
			case stretch[i-1].Kind == added:
				inserted = strings.TrimSuffix(inserted, "\n")
			default: // The file's last line has no end, so the region ends with it.
				region["endLine"] = stretch[i-1].Old
				delete(region, "endColumn")
			}
		}
		if r.Secrets.Scrub(inserted) != inserted {
			return nil
		}
		// A region starts after the file's byte order mark.
		all = append(all, object{"deletedRegion": region, "insertedContent": object{"text": strings.TrimPrefix(inserted, "\ufeff")}})
	}
	return all
}

func (r *Result) leadResults() (results []object) {
	if len(r.Patches) == 0 {
		for rank, s := range first(sarifSuspects, r.Suspects) {
			results = append(results, r.result("suspect", "note", s.File, s.Line, fmt.Sprintf("Suspect %d %s", rank+1, suspicion(s))))
		}
	}
	if r.Corpus != nil {
		for _, s := range first(sarifResults, r.Corpus.Survivors) {
			text := fmt.Sprintf("Every test still passes after a change by %s here. That is a gap in the tests, unless it changes nothing.", origin(s))
			results = append(results, r.result("survivor", "note", s.Source, s.Line, text))
		}
	}
	return results
}

// verdictResults stand at the first file that each patch touches. GitHub
// refuses a result with no location, so a patch that names no file has none.
func (r *Result) verdictResults() (results []object) {
	for _, v := range byInterest(r.Verdicts) {
		if len(v.Files) == 0 || slices.Contains(v.Flags, protocol.OutsideProject) || len(results) == sarifResults {
			continue
		}
		rule, level, text, line := "patch-rejected", "error", v.Patch+" "+meaning(v.Verdict), 1
		if v.Verdict == protocol.Passes {
			rule, level = "patch-passes", "note"
		}
		if v.Verdict == protocol.Passes && len(v.Flags) > 0 {
			level = "warning"
		}
		if len(v.Flags) > 0 {
			text += " (" + flags(v) + ")"
		}
		if stretches := changes(readDiff(v.Diff)); len(stretches) > 0 && len(v.Files) == 1 {
			line = stretches[0][0].Old
		}
		results = append(results, r.result(rule, level, v.Files[0], line, strings.TrimSuffix(text+": "+reason(v), ": ")))
	}
	return results
}
