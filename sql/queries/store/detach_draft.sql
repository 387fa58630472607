-- Detaching would checkpoint too, but would hide a full disk.
CHECKPOINT draft;
DETACH draft
