// The columns are named, since a user may have added others.
COPY `<table>`(<columns>) FROM $frame <ends>
