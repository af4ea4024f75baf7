"""Settings for the tests and for nbval's run of the notebooks."""

import os

from hypothesis import settings

os.environ["ADAVIZ_PROGRESS"] = "0"  # a slow machine must not add output for nbval to compare
settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
