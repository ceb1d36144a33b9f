<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.proofload</groupId>
    <artifactId>proofload-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>proofload-testplans</artifactId>
  <packaging>pom</packaging>
  <name>Proofload test plans</name>

  <properties>
    <skipPlans>${skipTests}</skipPlans>
    <testplans.folder>${project.basedir}</testplans.folder>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- JMeter's own Groovy, 3.0.20, cannot read the classes of Java 25. -->
      <dependency>
        <groupId>org.codehaus.groovy</groupId>
        <artifactId>groovy-bom</artifactId>
        <version>3.0.25</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <!-- As in JMeter's distribution; Maven alone would pick an older one. -->
      <dependency>
        <groupId>org.apache.httpcomponents</groupId>
        <artifactId>httpclient</artifactId>
        <version>4.5.14</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Without its dependencies: the shaded jar holds them. -->
    <dependency>
      <groupId>dev.proofload</groupId>
      <artifactId>proofload-plugin</artifactId>
      <version>${project.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.github.johrstrom</groupId>
      <artifactId>jmeter-prometheus-plugin</artifactId>
      <version>${prometheus-plugin.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_bolt</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_components</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_config</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_core</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_ftp</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_functions</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_http</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_java</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_jdbc</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_jms</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_junit</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_ldap</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_mail</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_mongodb</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_native</artifactId><version>${jmeter.version}</version></dependency>
    <dependency><groupId>org.apache.jmeter</groupId><artifactId>ApacheJMeter_tcp</artifactId><version>${jmeter.version}</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- A plan or jar that left the build must leave the home too. Earlier results stay. -->
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>empty-home</id>
            <phase>prepare-package</phase>
            <goals><goal>clean</goal></goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets><fileset><directory>${project.build.directory}/proofload</directory></fileset></filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <id>home</id>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>home.xml</descriptor></descriptors>
              <formats><format>dir</format></formats>
              <finalName>proofload</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>run-plans</id>
            <phase>integration-test</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <skip>${skipPlans}</skip>
              <mainClass>dev.proofload.cli.MavenVerify</mainClass>
              <cleanupDaemonThreads>false</cleanupDaemonThreads>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Has the demos built first. scripts/proofload sets demos.built when their sources have not changed. -->
      <id>demos</id>
      <activation><property><name>!demos.built</name></property></activation>
      <dependencies>
        <dependency>
          <groupId>dev.proofload</groupId>
          <artifactId>proofload-bookstore</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>dev.proofload</groupId>
          <artifactId>proofload-services</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>one-plan</id>
      <activation><property><name>plan</name></property></activation>
      <properties>
        <skipPlans>false</skipPlans>
      </properties>
    </profile>
  </profiles>
</project>
