package paint

import "slices"

// List is a long list of rows with a cursor, of which only a window is drawn.
type List[Row any] struct {
	Rows []Row
	// At is the index of the row at the cursor.
	At int
	// Trailing is how many rows after the cursor's belong to it, and show if they can.
	Trailing    int
	top, height int
}

// Page returns the number of rows that a page key moves.
func (c *List[Row]) Page() int { return max(c.height-1, 1) }

// Move steps the cursor and keeps it among the rows.
func (c *List[Row]) Move(delta int) { c.At = max(min(c.At+delta, len(c.Rows)-1), 0) }

// Current returns the row at the cursor, or the zero row if there are none.
func (c *List[Row]) Current() (row Row) {
	if len(c.Rows) == 0 {
		return row
	}
	return c.Rows[min(c.At, len(c.Rows)-1)]
}

// PointAt moves the cursor to the first row that matches, if there is one.
func (c *List[Row]) PointAt(matches func(Row) bool) {
	if at := slices.IndexFunc(c.Rows, matches); at >= 0 {
		c.At = at
	}
}

// Click moves the cursor to row y of the window, if there is one, and reports whether it was there already.
func (c *List[Row]) Click(y int) (again bool) {
	if y < 0 || y >= c.height || c.top+y >= len(c.Rows) {
		return false
	}
	again = c.At == c.top+y
	c.At = c.top + y
	return again
}

// Draw returns the rows around the cursor, with a bar on its own and a scroll bar.
// draw is called only for the visible rows, with two cells less than width.
func (c *List[Row]) Draw(width, height int, draw func(row Row, width int) Line) []Line {
	count := len(c.Rows)
	c.Move(0)
	margin := min(2, (height-1)/2)
	c.height = height
	c.top = max(min(c.top, c.At-margin), c.At+min(max(margin, c.Trailing), height-1)+1-height)
	c.top = max(min(c.top, count-height), 0)
	lines := Fill(nil, height)
	for y := range min(len(lines), count-c.top) {
		lines[y] = draw(c.Rows[c.top+y], width-2).Fit(width - 2)
		if c.top+y == c.At {
			lines[y] = Join(Accent.Text("▌"), lines[y]).With(Selected)
		} else {
			lines[y] = lines[y].Indent(1)
		}
	}
	return WithScrollBar(lines, width, c.top, count)
}

// WithScrollBar shows in the last column which part of count rows the lines are.
func WithScrollBar(lines []Line, width, top, count int) []Line {
	height := len(lines)
	if count <= height || height == 0 {
		return lines
	}
	length := max(height*height/count, 1)
	from := (top*(height-length) + (count-height)/2) / (count - height)
	for y := from; y < min(from+length, height); y++ {
		lines[y] = Join(lines[y].Fit(width-1), Faint.Text("┃"))
	}
	return lines
}
