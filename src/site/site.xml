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
    <menu name="Start">
      <item name="Getting started" href="index.html"/>
      <item name="Rolling out and removing" href="team.html"/>
    </menu>
    <menu name="At your desk">
      <item name="The watch" href="watch.html"/>
      <item name="After an edit" href="impact.html"/>
      <item name="Choosing tests" href="selection.html"/>
      <item name="Failures" href="failures.html"/>
      <item name="Hangs, crashes and leaks" href="hangs.html"/>
      <item name="Retries and flaky tests" href="retries.html"/>
      <item name="Other kinds of test" href="kinds.html"/>
    </menu>
    <menu name="In CI">
      <item name="CI and shards" href="ci.html"/>
      <item name="Coverage" href="coverage.html"/>
      <item name="Console and reports" href="reports.html"/>
    </menu>
    <menu name="Faster builds">
      <item name="The cache" href="cache.html"/>
      <item name="Jobs and batches" href="schedule.html"/>
      <item name="Overlap" href="overlap.html"/>
      <item name="Tuned JVMs" href="tuning.html"/>
      <item name="Speed" href="speed.html"/>
    </menu>
    <menu name="Reference">
      <item name="Goals and options" href="options.html"/>
      <item name="Compatibility and limits" href="compatibility.html"/>
      <item name="Design" href="design.html"/>
      <item name="Contributing" href="contributing.html"/>
    </menu>
  </body>
</site>
