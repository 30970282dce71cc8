"""Everything that takes any rule: charting it once, then solving, timing and simulating it."""
