"""Errors that are meant for users: one line that names the cause and, where there is one, the remedy."""


class ThemeflowError(Exception):
    """Something failed for a reason that the user can act on. The command line exits with 1."""


class UsageError(ThemeflowError):
    """The request itself is wrong, whatever the data. The command line exits with 2."""


class MissingParameterError(UsageError):
    """A query uses a parameter that was not given."""

    def __init__(self, name: str) -> None:
        super().__init__(f"The query needs a value for ${name}: add --param {name}=VALUE.")


class QueryError(ThemeflowError):
    """An engine refused a user's query. The message keeps its lines, since one may point at a place in another."""


class UnusableFileError(ThemeflowError):
    """A file gives no article. The message is the reason alone; the caller knows the file's name."""
