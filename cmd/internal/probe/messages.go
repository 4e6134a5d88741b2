package probe

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/model/failure"
)

// kindOf returns the kind of a crash or a bad reply. For a rejection, the kind has only the adapter's message.
func kindOf(r *model.Result) failure.Kind {
	if aborted(r) {
		return compare.FailureOf(r).Kind
	}
	return failure.OfRejection(r.Log).Kind
}

var (
	// quoted matches what a message quotes or lists, which is most often a piece of the input.
	quoted = regexp.MustCompile(`\B'[^']*'?|"[^"]*"?|\[.*\]|\{.*\}`)
	// wordBreak also matches the placeholders that a kind has for numbers and paths.
	wordBreak = regexp.MustCompile(`(?:[^\pL]|PATH|N+\b)+`)
)

// wordsOf returns the words of a kind's line that stay when the input changes.
func wordsOf(kind failure.Kind) []string {
	words := wordBreak.Split(quoted.ReplaceAllLiteralString(kind.Line, " "), -1)
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// sameWords reports whether two kinds have the same words, ignoring any that occur in inputs.
func sameWords(a, b failure.Kind, inputs []byte) bool {
	isEcho := func(word string) bool { return bytes.Contains(inputs, []byte(word)) }
	return slices.Equal(slices.DeleteFunc(wordsOf(a), isEcho), slices.DeleteFunc(wordsOf(b), isEcho))
}

func inputText(all []model.Input) (text []byte) {
	for _, in := range all {
		text = in.Value.AppendPlain(text)
	}
	return text
}

// messagesOf joins the words of every implementation's message.
func messagesOf(results answers) (messages string) {
	for _, r := range results {
		messages += strings.Join(wordsOf(kindOf(r)), " ") + "\n"
	}
	return messages
}
