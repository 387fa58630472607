-- A draft that a kill interrupts is thrown away, so it needs no log.
ATTACH {draft} AS draft (STORAGE_VERSION {version}, RECOVERY_MODE no_wal_writes)
