package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"triptych/compare/internal/lists"
	"triptych/compare/internal/sequence"
	"triptych/model"
)

// hunks returns the body of a unified diff.
func hunks(before, after []string) []string {
	const context = 3
	script := editScript(before, after)
	shown := make([]bool, len(script))
	for i, line := range script {
		for near := max(i-context, 0); line[0] != ' ' && near <= min(i+context, len(script)-1); near++ {
			shown[near] = true
		}
	}
	var out []string
	beforeAt, afterAt := 1, 1
	for len(script) > 0 {
		length := slices.Index(shown, !shown[0])
		if length < 0 {
			length = len(script)
		}
		stretch := script[:length]
		linesWithout := func(sign byte) int {
			return lists.CountFunc(stretch, func(line string) bool { return line[0] != sign })
		}
		inBefore, inAfter := linesWithout('+'), linesWithout('-')
		if shown[0] {
			out = append(append(out, fmt.Sprintf("@@ -%d,%d +%d,%d @@", min(beforeAt, len(before)), inBefore, afterAt, inAfter)), stretch...)
		}
		script, shown = script[length:], shown[length:]
		beforeAt += inBefore
		afterAt += inAfter
	}
	return out
}

// editScript returns every line of both texts after its sign: " ", "-" or "+".
func editScript(before, after []string) []string {
	asList := func(lines []string) *model.Node {
		return &model.Node{Kind: model.List, Items: lists.Map(lines, func(line string) *model.Node { return &model.Node{Kind: model.String, Value: line} })}
	}
	var script, added []string
	for _, row := range sequence.Align([]*model.Node{asList(before), asList(after)}).Rows {
		from, to := row[0].Index, row[1].Index
		if from != sequence.None && to != sequence.None && before[from] == after[to] {
			script = append(append(script, added...), " "+before[from])
			added = nil
			continue
		}
		if from != sequence.None {
			script = append(script, "-"+before[from])
		}
		if to != sequence.None {
			added = append(added, "+"+after[to])
		}
	}
	return append(script, added...)
}

// Patch returns the change to a file, byte for byte, as git apply and patch -p1 take it. before is nil for a new file.
func Patch(path string, before, after []byte) string {
	name := func(side string) string {
		if quoted := strconv.Quote(side + path); quoted != `"`+side+path+`"` {
			return quoted
		}
		return side + path + "\t"
	}
	var text strings.Builder
	if before == nil {
		text.WriteString("--- /dev/null\n")
	} else {
		text.WriteString("--- " + name("a/") + "\n")
	}
	text.WriteString("+++ " + name("b/") + "\n")
	for _, line := range hunks(slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))) {
		text.WriteString(line)
		switch {
		case line[0] == '@':
			text.WriteString("\n")
		case !strings.HasSuffix(line, "\n"):
			text.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return text.String()
}
