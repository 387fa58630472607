DELETE FROM ledger WHERE stage = $stage AND "key" IN (SELECT unnest($keys::VARCHAR[]))
