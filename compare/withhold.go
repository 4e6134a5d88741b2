package compare

import (
	"strings"

	"triptych/model"
)

// WithholdLogs rewords the comparison for readers who are not to see its logs. Call it last,
// after [NewReviews]: a failure's kind, which decisions rest on, is no longer whole.
//
// A crash keeps its signal or exit status. An imported failure, whose message is its
// only result, keeps the masked line that names its cause.
func (c *Comparison) WithholdLogs() {
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			a.withholdLog()
		}
		k.symptom.rereadLog()
	}
	for _, cause := range c.Causes {
		cause.describe()
	}
	for _, report := range c.Reports {
		c.withholdPartialReason(report)
	}
}

func (a *Answer) withholdLog() {
	if a.logged == nil {
		return
	}
	if !a.isFailedTest() {
		a.logged.Line = ""
	}
	a.logged.Message = a.logged.Line
	a.symptom.rereadLog()
}

// rereadLog words a symptom, which may be nil, by what is left of the log that it came from.
func (s *symptom) rereadLog() {
	if s != nil && s.loggedBy != nil {
		s.got = s.loggedBy.failureText()
		s.detail = excerpt(s.loggedBy.loggedFailure().Message)
	}
}

// withholdPartialReason takes out why a run did not finish, which can be a line that a test runner printed.
func (c *Comparison) withholdPartialReason(report *model.Report) {
	if report.PartialReason == "" {
		return
	}
	for i := range c.Findings {
		c.Findings[i].Message = strings.ReplaceAll(c.Findings[i].Message, ": "+model.Quote(report.PartialReason), "")
	}
}
