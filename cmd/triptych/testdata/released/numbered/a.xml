<testsuites>
  <testsuite name="decode">
    <testcase classname="c" name="empty"/>
    <testcase classname="c" name="twin"/>
    <testcase classname="c" name="twin"><failure type="java.io.IOException" message="known"/></testcase>
  </testsuite>
  <testsuite name="encode">
    <testcase classname="c" name="empty"><failure message="falsy"/></testcase>
  </testsuite>
</testsuites>
