"""The digest: a page of stories, each told whole or by what has changed since the reader met it."""
