"""A night at the table: a bankroll under any rule, played again and again."""
