SELECT stage, scope, count(*) AS built, sum(seconds) AS seconds FROM ledger GROUP BY ALL ORDER BY stage
