<?xml version="1.0" encoding="UTF-8"?>
<site xmlns="http://maven.apache.org/SITE/2.0.0" name="Rune">
  <bannerLeft name="Rune" href="index.html"/>
  <!-- A reproducible build has a fixed date, which would mislead. -->
  <publishDate position="none"/>
  <skin>
    <groupId>org.apache.maven.skins</groupId>
    <artifactId>maven-fluido-skin</artifactId>
    <version>2.1.0</version>
  </skin>
  <body>
    <menu name="Manual">
      <item name="Getting started" href="index.html"/>
      <item name="Overlap" href="overlap.html"/>
      <item name="Jobs and batches" href="schedule.html"/>
      <item name="The cache" href="cache.html"/>
      <item name="Reading a failure" href="failures.html"/>
      <item name="Console and reports" href="reports.html"/>
      <item name="Hangs, crashes and leaks" href="hangs.html"/>
      <item name="Retries and flaky tests" href="retries.html"/>
      <item name="The watch" href="watch.html"/>
      <item name="After an edit" href="impact.html"/>
      <item name="Fix and rerun" href="rerun.html"/>
      <item name="Choosing tests" href="selection.html"/>
      <item name="CI and shards" href="ci.html"/>
      <item name="Coverage" href="coverage.html"/>
      <item name="Own harnesses" href="harness.html"/>
      <item name="Run-wide fixtures" href="fixtures.html"/>
      <item name="Doc tests" href="doctests.html"/>
      <item name="Co-located tests" href="colocated.html"/>
      <item name="Benchmarks" href="bench.html"/>
      <item name="Tuned JVMs" href="tuning.html"/>
      <item name="Goals and options" href="options.html"/>
      <item name="Compatibility and limits" href="compatibility.html"/>
      <item name="Speed" href="speed.html"/>
      <item name="Rolling out and removing" href="team.html"/>
      <item name="Design" href="design.html"/>
      <item name="Contributing" href="contributing.html"/>
    </menu>
  </body>
</site>
