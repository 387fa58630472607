"""A summary as text, Markdown, JSON or an HTML report."""
