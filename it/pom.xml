<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rune</groupId>
    <artifactId>rune</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rune-it</artifactId>
  <name>Rune integration tests</name>
  <description>Runs real Maven, with Rune and without, on small projects.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- A small build leaves a core idle for much of its time. -->
    <it.forks>2</it.forks>
    <!-- Other versions of Maven are unpacked only for the profiles that run them. -->
    <mavens.phase>none</mavens.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rune</groupId>
      <artifactId>rune-maven-plugin</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven-api.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.lesfurets</groupId>
      <artifactId>jenkins-pipeline-unit</artifactId>
      <version>1.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The Groovy that Jenkins has. The one that jenkins-pipeline-unit asks for does not start on JDK 17. -->
      <groupId>org.codehaus.groovy</groupId>
      <artifactId>groovy-all</artifactId>
      <version>2.4.21</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-XX:TieredStopAtLevel=1</argLine>
          <forkCount>${it.forks}</forkCount>
          <!-- This order has short classes last, so that both forks end together. -->
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <it.version>${project.version}</it.version>
            <it.checkout>${project.basedir}/..</it.checkout>
            <it.target>${project.build.directory}</it.target>
            <it.fork>fork ${surefire.forkNumber}</it.fork>
            <it.maven>${maven.home}</it.maven>
            <it.userRepository>${settings.localRepository}</it.userRepository>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>mavens</id>
            <phase>${mavens.phase}</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/mavens</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>3.8.7</version>
                  <classifier>bin</classifier>
                  <type>tar.gz</type>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>3.9.16</version>
                  <classifier>bin</classifier>
                  <type>tar.gz</type>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>3.10.2</version>
                  <classifier>bin</classifier>
                  <type>tar.gz</type>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>4.0.0-rc-4</version>
                  <classifier>bin</classifier>
                  <type>tar.gz</type>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Without this, a build that skips tests would download what only tests need. -->
      <id>schemas</id>
      <activation>
        <property>
          <name>!skipTests</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>surefire-schemas</id>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>unpack</goal>
                </goals>
                <configuration>
                  <artifact>org.apache.maven.plugins:maven-surefire-plugin:${surefire.version}:zip:site-source</artifact>
                  <includes>**/*.xsd</includes>
                  <outputDirectory>${project.build.directory}/surefire-site</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Repeats a core set on other versions. It needs JDK17_HOME and JDK25_HOME. -->
      <id>matrix</id>
      <properties>
        <mavens.phase>pre-integration-test</mavens.phase>
      </properties>
    </profile>
    <profile>
      <id>benchmark</id>
      <properties>
        <it.test>PeersBenchmark</it.test>
        <it.forks>1</it.forks>
        <mavens.phase>pre-integration-test</mavens.phase>
      </properties>
    </profile>
  </profiles>
</project>
