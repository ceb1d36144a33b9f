<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.proofload</groupId>
    <artifactId>proofload-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>proofload-gallery</artifactId>
  <name>Proofload test target: Vaadin component gallery</name>

  <properties>
    <gallery.build>vaadin-24</gallery.build>
    <gallery.frontend>prepare-package</gallery.frontend>
    <vaadin.version>24.9.14</vaadin.version>
    <spring-boot.version>3.5.16</spring-boot.version>
    <maven.compiler.parameters>true</maven.compiler.parameters>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.vaadin</groupId>
        <artifactId>vaadin-bom</artifactId>
        <version>${vaadin.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.vaadin</groupId>
      <artifactId>vaadin-core</artifactId>
      <exclusions>
        <exclusion><groupId>com.vaadin</groupId><artifactId>vaadin-dev</artifactId></exclusion>
        <exclusion><groupId>com.vaadin</groupId><artifactId>hilla-dev</artifactId></exclusion>
        <exclusion><groupId>com.vaadin</groupId><artifactId>collaboration-engine</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.vaadin</groupId>
      <artifactId>vaadin-spring</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-oauth2-client</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>gallery</finalName>
    <directory>${project.basedir}/target/${gallery.build}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Every view is Serializable, and none is ever serialised. -->
          <compilerArgs><arg>-Xlint:-serial</arg></compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <!-- With stock components and no theme of our own, this copies Vaadin's precompiled bundle and needs no Node. -->
        <groupId>com.vaadin</groupId>
        <artifactId>vaadin-maven-plugin</artifactId>
        <version>${vaadin.version}</version>
        <configuration>
          <frontendDirectory>${project.build.directory}/frontend-sources</frontendDirectory>
          <generatedTsFolder>${project.build.directory}/frontend-sources/generated</generatedTsFolder>
        </configuration>
        <executions>
          <execution>
            <phase>${gallery.frontend}</phase>
            <goals>
              <goal>prepare-frontend</goal>
              <goal>build-frontend</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>${spring-boot.version}</version>
        <executions>
          <execution>
            <goals><goal>repackage</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>vaadin-24</id>
    </profile>
    <profile>
      <!-- Vaadin 24 in development mode, on its precompiled development bundle. -->
      <id>development</id>
      <properties>
        <gallery.build>development</gallery.build>
        <gallery.frontend>none</gallery.frontend>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.vaadin</groupId>
          <artifactId>vaadin-dev-server</artifactId>
        </dependency>
        <dependency>
          <groupId>com.vaadin</groupId>
          <artifactId>vaadin-dev-bundle</artifactId>
          <version>${vaadin.version}</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- Maven itself must run on Java 21 or later. The tests' Gallery class sees to that. -->
      <id>vaadin-25</id>
      <properties>
        <gallery.build>vaadin-25</gallery.build>
        <vaadin.version>25.2.5</vaadin.version>
        <spring-boot.version>4.1.0</spring-boot.version>
        <maven.compiler.release>21</maven.compiler.release>
      </properties>
    </profile>
  </profiles>
</project>
