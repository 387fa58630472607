SELECT count(*) FROM claims WHERE collection = $collection
