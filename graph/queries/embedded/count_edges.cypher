MATCH (:`<source>`)-[edge:`<type>`]->(:`<target>`)
RETURN count(*) AS edges
