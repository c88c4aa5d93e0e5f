<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.stepnet</groupId>
    <artifactId>stepnet-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stepnet-cli</artifactId>
  <description>The command line.</description>

  <properties>
    <!-- This module has no API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stepnet</groupId>
      <artifactId>stepnet-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/stepnet.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!--
                Each entry of the jar costs time at every start, so it leaves out what reading cells does not need:
                the other formats of Office, drawings, and the evaluation of formulas. JarIT reads workbooks with it.
              -->
              <artifactSet>
                <excludes>
                  <exclude>org.apache.commons:commons-math3</exclude>
                  <exclude>com.github.virtuald:curvesapi</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.apache.poi:*</artifact>
                  <excludes>
                    <exclude>org/apache/poi/ddf/**</exclude>
                    <exclude>org/apache/poi/hpsf/**</exclude>
                    <exclude>org/apache/poi/xdgf/**</exclude>
                    <exclude>org/apache/poi/xslf/**</exclude>
                    <exclude>org/apache/poi/xwpf/**</exclude>
                    <exclude>org/apache/poi/hssf/record/**</exclude>
                    <exclude>org/apache/poi/poifs/crypt/dsig/**</exclude>
                    <exclude>org/apache/poi/ss/formula/functions/**</exclude>
                    <exclude>org/apache/poi/ss/formula/atp/**</exclude>
                    <exclude>org/openxmlformats/schemas/drawingml/**</exclude>
                    <exclude>org/openxmlformats/schemas/presentationml/**</exclude>
                    <exclude>org/openxmlformats/schemas/wordprocessingml/**</exclude>
                    <exclude>com/microsoft/schemas/**</exclude>
                    <exclude>org/etsi/**</exclude>
                    <exclude>org/w3/**</exclude>
                    <exclude>META-INF/services/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/resources/webjars/d3/*/dist/d3.js</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.stepnet.cli.Main</mainClass>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Runs the tests named *IT, which start the packaged jar and the launcher. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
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
    </plugins>
  </build>
</project>
