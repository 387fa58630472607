"""How articles enter, change in and leave the table `documents`."""
