// A list for each property is a smaller message than a map for each node.
UNWIND range(0, size($columns[0]) - 1) AS i
CREATE (:`<label>` {<properties>})
