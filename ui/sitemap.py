"""The pages: each one's path, which also names its script, and its title."""

PAGES = {
    "make-em-all": "Make 'Em All",
    "pass-line": "Pass line",
    "duel": "Duel",
    "table": "The table",
    "what-if": "What if",
    "real-dice": "Real dice",
    "bankroll": "Bankroll",
}
