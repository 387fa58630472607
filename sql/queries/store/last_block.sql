-- The last block of the file that a table uses.
SELECT coalesce(max(list_max(list_append(additional_block_ids, block_id))), -1) FROM pragma_storage_info($table)
