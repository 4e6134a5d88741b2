<testsuites>
  <testsuite name="decode">
    <testcase classname="c" name="empty"/>
    <testcase classname="c" name="twin"><failure message="first"/></testcase>
    <testcase classname="c" name="twin"><failure message="second"/></testcase>
  </testsuite>
  <testsuite name="encode">
    <testcase classname="c" name="empty"/>
  </testsuite>
</testsuites>
