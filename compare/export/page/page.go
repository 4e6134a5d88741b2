// Package page writes a comparison as one HTML file that needs no server, and as a badge for each implementation.
//
//	site, err := page.Build(page.Source{Comparison: comparison, Reviews: reviews})
//
// Everything is worked out here, through package view. The script in assets only draws it.
// The same source gives the same bytes.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io/fs"

	"triptych/compare"
	"triptych/compare/coverage"
	"triptych/compare/view"
	"triptych/model"
)

// Source is what a page tells of. Only Comparison is required.
type Source struct {
	Comparison *compare.Comparison
	Reviews    *compare.Reviews
	// Conditions works out those of compatibility. It is called once the logs are withheld, since they quote findings.
	Conditions func() []compare.Condition
	Coverage   *coverage.Table
	// Logs lets the logs into the page. Without it, [Build] has the comparison withhold them for good.
	Logs bool
}

// Site is the files to publish.
type Site struct {
	Index  []byte
	Badges []Badge
	// LeftOut counts what was too big to include, and gives the command that shows it.
	LeftOut []string
}

//go:embed assets
var assets embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{"visible": model.Escape}).ParseFS(assets, "assets/*.tmpl"))

// generatorMark is in every file that [Build] makes.
const generatorMark = `data-generator="triptych publish"`

// IsGenerated reports whether a file was made by [Build], and so may be replaced.
func IsGenerated(content []byte) bool { return bytes.Contains(content, []byte(generatorMark)) }

// document fills the page's template.
type document struct {
	Summary view.Summary
	Caveat  string
	// Policy is the content security policy.
	Policy string
	Style  template.CSS
	Script template.JS
	// Contents is read at once, and each of Dossiers when one of its fixtures is opened.
	Contents packed
	Dossiers []packed
}

// Build makes the page and the badges.
func Build(source Source) (*Site, error) {
	if !source.Logs {
		source.Comparison.WithholdLogs()
	}
	dossiers, err := packDossiers(source, maxDossierBytes)
	if err != nil {
		return nil, err
	}
	cards := view.Scorecards(source.Comparison, source.Reviews)
	summary := view.Summarize(source.Comparison, source.Reviews, 0)
	told := newContents(source, summary, cards, dossiers)
	index, err := writeIndex(document{Summary: summary, Caveat: view.Caveat(source.Comparison), Dossiers: dossiers.boxes}, told)
	if err != nil {
		return nil, err
	}
	badges, err := newBadges(source.Comparison, cards)
	if err != nil {
		return nil, err
	}
	return &Site{Index: index, Badges: badges, LeftOut: told.LeftOut}, nil
}

func writeIndex(d document, told *contents) (_ []byte, err error) {
	if d.Contents, err = pack(told); err != nil {
		return nil, err
	}
	style, err := concatenate("assets/*.css")
	if err != nil {
		return nil, err
	}
	script, err := concatenate("assets/*.js")
	if err != nil {
		return nil, err
	}
	script = "\"use strict\";\n" + script + "void start();\n"
	d.Policy = policy(style, script)
	d.Style = template.CSS(style)
	d.Script = template.JS(script)
	var index bytes.Buffer
	err = templates.ExecuteTemplate(&index, "index.html.tmpl", d)
	return index.Bytes(), err
}

// concatenate joins some assets in order of name, which is all the building that the script needs.
func concatenate(pattern string) (string, error) {
	names, err := fs.Glob(assets, pattern)
	if err != nil {
		return "", err
	}
	var joined []byte
	for _, name := range names {
		content, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		joined = append(joined, content...)
	}
	return string(joined), nil
}

// policy allows the page's own style and script, and nothing else: no request, and no text that turns into markup.
func policy(style, script string) string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none'; " +
		"style-src " + hash(style) + "; script-src " + hash(script)
}
