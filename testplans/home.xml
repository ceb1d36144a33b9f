<?xml version="1.0" encoding="UTF-8"?>
<!-- The one JMeter home: JMeter as its own distribution lays it out, with the plugin, the plans and the demos. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>home</id>
  <includeBaseDirectory>false</includeBaseDirectory>

  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>bin</outputDirectory>
      <outputFileNameMapping>ApacheJMeter.jar</outputFileNameMapping>
      <includes><include>org.apache.jmeter:ApacheJMeter</include></includes>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes><include>org.apache.jmeter:ApacheJMeter_config</include></includes>
      <unpack>true</unpack>
      <unpackOptions><includes><include>bin/**</include></includes></unpackOptions>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>lib/ext</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <includes>
        <include>org.apache.jmeter:ApacheJMeter_*</include>
        <include>dev.proofload:proofload-plugin</include>
        <include>com.github.johrstrom:*</include>
      </includes>
      <excludes><exclude>org.apache.jmeter:ApacheJMeter_config</exclude></excludes>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <exclude>org.apache.jmeter:ApacheJMeter*</exclude>
        <exclude>dev.proofload:*</exclude>
        <exclude>com.github.johrstrom:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>

  <fileSets>
    <fileSet>
      <directory>home</directory>
      <outputDirectory>.</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../grafana-dashboards</directory>
      <outputDirectory>grafana-dashboards</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>plans</directory>
      <outputDirectory>plans</outputDirectory>
    </fileSet>
    <fileSet>
      <!-- Empty, but JMeter prints a stack trace without it. -->
      <directory>home</directory>
      <outputDirectory>lib/junit</outputDirectory>
      <excludes><exclude>*/**</exclude></excludes>
    </fileSet>
  </fileSets>

  <files>
    <file><source>demos.json</source><outputDirectory>demos</outputDirectory></file>
    <file><source>../testbed/bookstore/target/bookstore.jar</source><outputDirectory>demos</outputDirectory></file>
    <file><source>../testbed/services/target/services.jar</source><outputDirectory>demos</outputDirectory></file>
  </files>
</assembly>
