SELECT rowid AS id FROM {source}.{table}
