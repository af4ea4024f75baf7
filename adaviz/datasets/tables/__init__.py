"""Reading and saving users' tables. This loads pandas, so it is imported only when needed.

sources → (delimited | workbook) → a Sheet of Columns → (label, features) → a Dataset
"""

from adaviz.datasets.tables.read import column_names, read_numbers, read_table

__all__ = ["column_names", "read_numbers", "read_table"]
