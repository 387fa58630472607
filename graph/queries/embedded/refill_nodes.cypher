LOAD FROM $frame
WITH <columns>
MATCH (node:`<label>` {key: new_key})
SET <assignments>
