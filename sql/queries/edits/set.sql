UPDATE {table} SET {column} = incoming.value FROM incoming WHERE {table}.rowid = incoming.place
