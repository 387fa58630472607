INSERT INTO draft.{table} ({columns}) SELECT {columns} FROM {source}.{table}
