"""Planning the stages that are out of date, running them, and storing their results."""
