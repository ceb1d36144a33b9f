<?xml version="1.0" encoding="UTF-8"?>
<!-- Your own project: jmeter-maven-plugin runs your plan, and Proofload's verdict decides the build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>search-load-test</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <properties>
    <!-- The unzipped Proofload. This default holds while the example is inside it. -->
    <proofload.home>${project.basedir}/../..</proofload.home>
    <run.folder>${project.build.directory}/proofload</run.folder>

    <!-- What the plan reads. Override each with -D. -->
    <url>http://127.0.0.1:8080/search?q=book</url>
    <expect>Results</expect>
    <limits>p95 &lt; 2s</limits>
  </properties>

  <build>
    <plugins>
      <plugin>
        <!-- Proofload never overwrites a run, and an earlier summary must not stand in for this one's. -->
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals><goal>clean</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.lazerycode.jmeter</groupId>
        <artifactId>jmeter-maven-plugin</artifactId>
        <version>3.7.0</version>
        <executions>
          <execution>
            <id>configuration</id>
            <goals><goal>configure</goal></goals>
          </execution>
          <execution>
            <id>load-test</id>
            <goals><goal>jmeter</goal></goals>
          </execution>
        </executions>
        <configuration>
          <jmeterVersion>5.6.3</jmeterVersion>
          <generateReports>false</generateReports>
          <propertiesJMeter>
            <search_paths>${proofload.home}/lib/ext/proofload-plugin.jar;${proofload.home}/lib/ext/jmeter-prometheus-plugin.jar</search_paths>
            <!-- JMeter exits with the verdict's status, and any but 0 fails the build. -->
            <proofload.exit>true</proofload.exit>
            <proofload.out>${run.folder}</proofload.out>
            <!-- JMeter's shutdown port listens on every interface. -->
            <jmeterengine.nongui.port>0</jmeterengine.nongui.port>
          </propertiesJMeter>
          <!-- These are written to a file under target, so keep passwords out of them. -->
          <propertiesUser>
            <url>${url}</url>
            <expect>${expect}</expect>
            <limits>${limits}</limits>
          </propertiesUser>
          <!-- JMeter's own Groovy cannot run on Java 25. -->
          <downloadLibraryDependencies>false</downloadLibraryDependencies>
          <testPlanLibraries>
            <artifact>org.codehaus.groovy:groovy:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-json:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-jsr223:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-datetime:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-dateutil:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-jmx:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-sql:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-templates:3.0.25</artifact>
            <artifact>org.codehaus.groovy:groovy-xml:3.0.25</artifact>
          </testPlanLibraries>
        </configuration>
      </plugin>
      <plugin>
        <!-- JMeter also exits 0 when the plan has no Proofload Verdict, or never started. -->
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <rules>
                <requireFilesExist>
                  <files><file>${run.folder}/summary.json</file></files>
                  <message>The run left no verdict. Does the plan have a Proofload Verdict?</message>
                </requireFilesExist>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
