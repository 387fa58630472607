UNWIND $rows AS row
MATCH (source:themeflow_copy {themeflow_copy: row.source}) USING INDEX source:themeflow_copy(themeflow_copy)
MATCH (target:themeflow_copy {themeflow_copy: row.target}) USING INDEX target:themeflow_copy(themeflow_copy)
CREATE (source)-[edge:$(row.type)]->(target)
SET edge = row.properties
