<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.proofload</groupId>
    <artifactId>proofload-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>proofload-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Proofload Maven plugin</name>
  <description>Makes Proofload's verdicts the gate of a build that runs its plans with jmeter-maven-plugin.</description>
  <prerequisites><maven>3.6.3</maven></prerequisites>

  <properties>
    <plugin-tools.version>3.15.1</plugin-tools.version>
    <!-- The zip holds nothing of this module, so it lists no licences. -->
    <skipZip>true</skipZip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>3.6.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-artifact</artifactId>
      <version>3.6.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>

    <!-- The goals' work is in the shaded jar, which takes its other libraries from JMeter. -->
    <dependency>
      <groupId>dev.proofload</groupId>
      <artifactId>proofload-plugin</artifactId>
      <version>${project.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.jmeter</groupId>
      <artifactId>ApacheJMeter_core</artifactId>
      <version>${jmeter.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- A YAML plan is read through the elements, whose classes need these. -->
    <dependency>
      <groupId>org.apache.jmeter</groupId>
      <artifactId>ApacheJMeter_components</artifactId>
      <version>${jmeter.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.jmeter</groupId>
      <artifactId>ApacheJMeter_http</artifactId>
      <version>${jmeter.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.17.1</version>
      <scope>runtime</scope>
    </dependency>

    <!-- What the prepare goal puts into jmeter-maven-plugin's JMeter. -->
    <dependency>
      <groupId>com.github.johrstrom</groupId>
      <artifactId>jmeter-prometheus-plugin</artifactId>
      <version>${prometheus-plugin.version}</version>
      <scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-datetime</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-dateutil</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-jmx</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-json</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-jsr223</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-sql</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-templates</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.codehaus.groovy</groupId><artifactId>groovy-xml</artifactId><version>${groovy.version}</version><scope>runtime</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>proofload</goalPrefix>
          <!-- No library has a goal, and looking through them all takes seconds. -->
          <mojoDependencies><mojoDependency>org.apache.maven:maven-plugin-api</mojoDependency></mojoDependencies>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
