"""What a person's summary of a collection is likely to say, and the sentences that say it."""
