"""Text in CSV cells."""

import re

# A spreadsheet runs a cell that starts like this. cypher/export/restore_text.cypher has the same characters.
FORMULA_START = re.compile(r"^[=+@\t\r-]")
