package compare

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
		if k.symptom != nil && k.symptom.coarse != nil {
			k.symptom.got = k.Answers[0].failureText()
		}
	}
	for _, cause := range c.Causes {
		cause.describe()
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
	if a.symptom != nil && a.symptom.coarse != nil {
		a.symptom.got = a.failureText()
		a.symptom.detail = excerpt(a.logged.Message)
	}
}
