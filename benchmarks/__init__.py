"""Speed, always beside a peer in the same run: `python run.py bench`."""
