<?xml version="1.0" encoding="UTF-8"?>
<extensions>
  <extension>
    <groupId>dev.rune</groupId>
    <artifactId>rune-maven-plugin</artifactId>
    <version>0.1.0</version>
  </extension>
</extensions>
