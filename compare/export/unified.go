package export

import (
	"fmt"
	"slices"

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
		lacking := func(sign byte) int { return len(filtered(stretch, func(line string) bool { return line[0] != sign })) }
		inBefore, inAfter := lacking('+'), lacking('-')
		if shown[0] {
			out = append(append(out, fmt.Sprintf("@@ -%d,%d +%d,%d @@", beforeAt, inBefore, afterAt, inAfter)), stretch...)
		}
		script, shown, beforeAt, afterAt = script[length:], shown[length:], beforeAt+inBefore, afterAt+inAfter
	}
	return out
}

// editScript returns every line of both texts after its sign: " ", "-" or "+".
func editScript(before, after []string) []string {
	asList := func(lines []string) *model.Node {
		return &model.Node{Kind: model.List, Items: mapped(lines, func(line string) *model.Node { return &model.Node{Kind: model.String, Value: line} })}
	}
	var script, added []string
	for _, row := range sequence.Align([]*model.Node{asList(before), asList(after)}).Rows {
		from, to := row[0].Index, row[1].Index
		if from != sequence.None && to != sequence.None && before[from] == after[to] {
			script, added = append(append(script, added...), " "+before[from]), nil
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
