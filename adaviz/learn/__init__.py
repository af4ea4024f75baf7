"""The algorithms, in NumPy alone. Start with boosting.py."""

import numpy as np

# Once one large array has been freed, glibc keeps freed memory for the next array instead of
# handing it back to the system every round, which can take a quarter of the training time.
np.empty(2_000_000)
