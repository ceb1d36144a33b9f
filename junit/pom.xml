<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.proofload</groupId>
    <artifactId>proofload-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>proofload-junit</artifactId>
  <name>Proofload for JUnit</name>
  <description>Runs a plan from a test, in a JMeter process of its own, and returns a typed result.</description>

  <properties>
    <!-- The zip holds nothing of this module, so it lists no licences. -->
    <skipZip>true</skipZip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.16.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- The version names the folder in the zip. -->
            <manifest><addDefaultImplementationEntries>true</addDefaultImplementationEntries></manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A project that uses this gets the zip. Its jars stay packed, so none of JMeter's libraries is on a test's class path. -->
      <id>installed</id>
      <activation><activeByDefault>true</activeByDefault></activation>
      <dependencies>
        <dependency>
          <groupId>dev.proofload</groupId>
          <artifactId>proofload-testplans</artifactId>
          <version>${project.version}</version>
          <classifier>home</classifier>
          <scope>runtime</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- Turns that off in a checkout, where the zip is made later, by the module whose verdicts end the build. -->
      <id>checkout</id>
      <activation><file><exists>${basedir}/src/main/java</exists></file></activation>
    </profile>
  </profiles>
</project>
