MATCH (a:`<source>`)-[edge:`<type>`]->(b:`<target>`)
RETURN a.key AS source, b.key AS target<columns>
