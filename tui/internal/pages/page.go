// Package pages lays out the views that are only read and scrolled.
package pages

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// Draw lays out a page, with a blank line between its sections.
func Draw(page view.Page, width int) []paint.Line {
	var blocks [][]paint.Line
	for _, section := range page {
		var lines []paint.Line
		if section.Title != "" {
			lines = append(lines, paint.Heading(section.Title))
		}
		lines = append(lines, drawTable(section.Table, width)...)
		for _, note := range section.Notes {
			lines = append(lines, drawNote(note, width)...)
		}
		blocks = append(blocks, lines)
	}
	return paint.Stack(blocks...)
}

func drawNote(note view.Note, width int) []paint.Line {
	margin := paint.Gap(1)
	if note.Mark != nil {
		margin = paint.Join(margin, paint.Text(note.Mark), paint.Gap(1))
	}
	lines := paint.Paragraph(margin, paint.Text(note.Text), width-1)
	if note.Detail != nil {
		lines = append(lines, paint.Paragraph(paint.Gap(margin.Width()), paint.Text(note.Detail), width-1)...)
	}
	return lines
}

// drawTable splits a table that has key columns into as many parts as the width requires.
func drawTable(table view.Table, width int) []paint.Line {
	const minColumnWidth, otherColumnsWidth = 24, 30
	texts := table.Rows
	if table.Head != nil {
		texts = append([][]view.Text{table.Head}, texts...)
	}
	rows := make([][]paint.Line, len(texts))
	for i, row := range texts {
		for _, cell := range row {
			rows[i] = append(rows[i], paint.Abridged(cell, width-otherColumnsWidth))
		}
	}
	if table.KeyColumns == 0 {
		return paint.Table(width, rows...)
	}
	var parts [][]paint.Line
	perPart := max(width/minColumnWidth-1, 1)
	for from := table.KeyColumns; from < len(table.Head); from += perPart {
		part := make([][]paint.Line, len(rows))
		for i, row := range rows {
			part[i] = slices.Concat(row[:table.KeyColumns], row[from:min(from+perPart, len(row))])
		}
		parts = append(parts, paint.Table(width, part...))
	}
	return paint.Stack(parts...)
}

// Logs lays out each log beneath the names of the implementations that wrote it.
func Logs(logs []compare.Group, width int) []paint.Line {
	if len(logs) == 0 {
		return paint.Dim.Sentence("Nothing was logged for this fixture.", width)
	}
	var blocks [][]paint.Line
	for _, log := range logs {
		heading := paint.Spaced(1, paint.Text(view.Glyph(log[0].Class)), Names(log.Implementations(), width-4, paint.Bold)).Indent(1)
		blocks = append(blocks, append([]paint.Line{heading}, LogLines(log[0], width)...))
	}
	return paint.Stack(blocks...)
}

// LogLines lays out the lines of an answer's log behind a margin.
func LogLines(a *compare.Answer, width int) (lines []paint.Line) {
	for _, line := range view.LogLines(a) {
		lines = append(lines, quoted(paint.Faint.Text(" │ "), paint.Text(line), width-1)...)
	}
	return lines
}

// quoted folds a line to width, with margin before each part.
func quoted(margin, line paint.Line, width int) (lines []paint.Line) {
	for _, part := range line.Fold(width - margin.Width()) {
		lines = append(lines, paint.Join(margin, part))
	}
	return lines
}
