"""The three small neural models that questions need. Nothing else imports them."""
