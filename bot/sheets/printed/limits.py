"""How much the readers take. A public sheet of 2,811 rows and 74 columns fits in every format."""

FILE = 8 * 1024 * 1024
UNPACKED = 48 * 1024 * 1024  # A workbook is a zip file.
WORKBOOK_MEMORY = 400 * 1024 * 1024
WORKBOOK_SECONDS = 20

ROWS = 5_000  # Rows or stat blocks in one file.
COLUMNS = 200
ROWS_ABOVE_HEADER = 30
BROKEN_ROWS = 100  # With unmatched quotation marks, since each makes the reader go back.
BLOCK_TEXT = 2_000_000  # Characters, descriptions included.

ENTRY = 2_000  # Characters of one entry that is read as more than a note, such as Melee.
NOTES = 10_000  # Characters of notes on one foe.
ATTACKS = 40
