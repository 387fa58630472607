LOAD FROM $frame
WITH <columns>
MATCH (:`<source>` {key: new_source})-[edge:`<type>`]->(:`<target>`)
WHERE CAST(id(edge) AS STRING) = new__edge
SET <assignments>
