<testsuite name="s"><testcase classname="a.Parser" name="testSlash"><failure message="no slash in testSlash">java.lang.AssertionError: no slash in testSlash
	at a.Parser.testSlash(Parser.java:4)</failure></testcase></testsuite>
