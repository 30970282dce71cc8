"""The scenario: everything a user has chosen, as the text that the URL holds."""
