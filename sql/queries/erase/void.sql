-- The entry stays, so that the collection keeps the stage and the next run builds it again.
UPDATE ledger SET fingerprint = '' WHERE stage = $stage AND "key" IN (SELECT unnest($keys::VARCHAR[]))
