<?xml version="1.0" encoding="UTF-8"?>
<!-- The package: the assembled home, with the manual, the example and the licences, in one folder. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>zip</id>
  <formats><format>zip</format></formats>

  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/proofload</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/jmeter</exclude>
        <exclude>bin/proofload</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <!-- Executable also when the zip is built on Windows. -->
      <directory>home/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <includes>
        <include>jmeter</include>
        <include>proofload</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <excludes><exclude>**/target/**</exclude></excludes>
    </fileSet>
    <fileSet>
      <directory>../target/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <excludes>
        <exclude>proofload-parent/**</exclude>
        <!-- Leaves out the folders that are empty, and none of the files. -->
        <exclude>*/*-jar</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
