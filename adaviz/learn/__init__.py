"""The algorithms, in NumPy alone. Start with boosting.py."""
