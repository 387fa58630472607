<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Lists what the local server downloads. Nothing is built from it. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>themeflow</groupId>
  <artifactId>local-neo4j</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
  </dependencies>
</project>
