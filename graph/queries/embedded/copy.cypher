COPY `<table>` FROM $frame
