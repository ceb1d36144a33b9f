<?xml version="1.0" encoding="UTF-8"?>
<!-- Your own project: jmeter-maven-plugin runs the plans in src/test/jmeter, and Proofload's verdicts decide the build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>search-load-test</artifactId>
  <version>1.0</version>

  <properties>
    <!-- "mvn install" in Proofload's checkout provides this version. -->
    <proofload.version>0.1.0</proofload.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <!-- Only for the JUnit test. -->
  <dependencies>
    <dependency>
      <groupId>dev.proofload</groupId>
      <artifactId>proofload-junit</artifactId>
      <version>${proofload.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.lazerycode.jmeter</groupId>
        <artifactId>jmeter-maven-plugin</artifactId>
        <version>3.7.0</version>
        <executions>
          <execution>
            <id>configuration</id>
            <phase>pre-integration-test</phase>
            <goals><goal>configure</goal></goals>
          </execution>
          <execution>
            <id>load-test</id>
            <goals><goal>jmeter</goal></goals>
          </execution>
        </executions>
        <configuration>
          <jmeterVersion>5.6.3</jmeterVersion>
          <jmeterExtensions>
            <artifact>dev.proofload:proofload-plugin:${proofload.version}</artifact>
          </jmeterExtensions>
          <downloadExtensionDependencies>false</downloadExtensionDependencies>
          <!-- Defaults for every plan. A -D, or a variable such as PROOFLOAD_URL, overrides each. -->
          <propertiesUser>
            <url>http://127.0.0.1:8080/search?q=book</url>
            <expect>Results</expect>
            <limits>p95 &lt; 2s</limits>
          </propertiesUser>
        </configuration>
      </plugin>
      <plugin>
        <groupId>dev.proofload</groupId>
        <artifactId>proofload-maven-plugin</artifactId>
        <version>${proofload.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>prepare</goal>
              <goal>judge</goal>
            </goals>
          </execution>
        </executions>
      </plugin>

      <!-- Only for the JUnit test: the versions that Maven 3.8 would choose know neither Java 17 nor JUnit 5. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
