// A constraint, since its index is ready when the statement returns.
CREATE CONSTRAINT themeflow_copy FOR (node:themeflow_copy) REQUIRE node.themeflow_copy IS UNIQUE
