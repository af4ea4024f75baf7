"""How much adaviz accepts. Past a limit it refuses at once; docs/data.md lists them."""

FILE_BYTES = 100_000_000  # of an xlsx file, also once unpacked
COLUMNS = 50_000  # in a file or a DataFrame
CELLS = 20_000_000  # rows x features, after text columns have become indicators
CLASSES = 20
MAGNITUDE = 1e300  # so that max - min cannot overflow
ITERATIONS = 100_000
NUM_STEPS = 10_000
THRESHOLDS = 20_000_000  # features x numSteps
TREES = 5_000
TREE_DRAWS = 20_000_000  # trees x rows
TREE_ROWS = 2_000_000  # so that a node, a rank and a row fit in one 64-bit sort key
