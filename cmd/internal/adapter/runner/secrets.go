package runner

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"triptych/fixtures/format/jsondoc"
)

// Shorter values, such as "1" and "debug", are settings, and to mask them would only garble the log.
const (
	minValueLength  = 6
	minSecretLength = 4
)

var secretName = regexp.MustCompile(`(?i)TOKEN(S|_|$)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|APIKEY|AUTHORIZATION|_PWD$|(^|_)(KEYS?|PASS|AUTH|PAT|DSN|COOKIE|WEBHOOK)(_|$)`)

// Masker returns a replacer that hides the values of the command's Env, and of inherited variables that are named like secrets.
func (c Command) Masker() *strings.Replacer {
	var values []string
	for i, variable := range slices.Concat(c.Env, os.Environ()) {
		name, value, _ := strings.Cut(variable, "=")
		if secretName.MatchString(name) {
			values = append(values, spellings(value, minSecretLength)...)
		} else if i < len(c.Env) {
			values = append(values, spellings(value, minValueLength)...)
		}
	}
	// The longest comes first, or one that begins with another would be left half shown.
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, value := range values {
		pairs = append(pairs, value, "***")
	}
	return strings.NewReplacer(pairs...)
}

// spellings lists how a value may show in a log: line by line, and as within a quoted string.
func spellings(value string, minLength int) (all []string) {
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if len(line) < minLength || strings.EqualFold(line, "true") || strings.EqualFold(line, "false") {
			continue
		}
		quoted := strconv.Quote(line)
		all = append(all, line, quoted[1:len(quoted)-1])
	}
	return all
}

// excerpt quotes the start of a line from the adapter, without any diagnostics.
// It masks before it truncates, since a truncated secret would not be recognised.
func (c Command) excerpt(line string) string {
	if before, _, found := strings.Cut(line, `"diagnostics"`); found {
		line = before + "…"
	}
	return jsondoc.Excerpt(c.secrets.Replace(line))
}
