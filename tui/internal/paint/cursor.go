package paint

// Cursor is a place in a long list, of which only a window is drawn.
type Cursor struct {
	At int
	// Trailing is how many rows after the cursor's belong to it, and show if they can.
	Trailing    int
	top, height int
}

// Page returns the number of rows that a page key moves.
func (c *Cursor) Page() int { return max(c.height-1, 1) }

// Move steps the cursor and keeps it among count rows.
func (c *Cursor) Move(delta, count int) { c.At = max(min(c.At+delta, count-1), 0) }

// Click moves the cursor to row y of the window, if there is one, and reports whether it was there already.
func (c *Cursor) Click(y, count int) (again bool) {
	if y < 0 || y >= c.height || c.top+y >= count {
		return false
	}
	again = c.At == c.top+y
	c.At = c.top + y
	return again
}

// Draw returns the rows around the cursor, with a bar on its own and a scroll bar.
// row is called only for the visible rows, with two cells less than width.
func (c *Cursor) Draw(width, height, count int, row func(at, width int) Line) []Line {
	c.Move(0, count)
	margin := min(2, (height-1)/2)
	c.height = height
	c.top = max(min(c.top, c.At-margin), c.At+min(max(margin, c.Trailing), height-1)+1-height)
	c.top = max(min(c.top, count-height), 0)
	lines := Fill(nil, height)
	for y := range min(len(lines), count-c.top) {
		lines[y] = row(c.top+y, width-2).Fit(width - 2)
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
