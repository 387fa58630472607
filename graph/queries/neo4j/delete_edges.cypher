UNWIND $collections AS name
MATCH (:`<source>` {workspace: $workspace, collection: name})-[edge:`<type>`]->(:`<target>` {workspace: $workspace})
CALL { WITH edge DELETE edge } IN TRANSACTIONS OF 10000 ROWS
