"""What the benchmarks compare against. The tests use some of these as independent checks."""
