"""Everything between the engine and a person: pages, the live channel and the command line."""

import os

# Our matrices are small. A second BLAS thread only spins between them, on the core that the browser needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
