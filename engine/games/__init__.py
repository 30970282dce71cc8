"""The rules, the catalogue of bets, and dice worth trying them on."""
