"""From an article's text to sentences, tokens and dependency trees."""
