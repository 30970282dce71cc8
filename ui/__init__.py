"""Everything between the engine and a person: pages, the live channel and the command line."""
