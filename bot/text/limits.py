"""Every stated limit."""

ROLL_CHARACTERS = 500
DICE = 1_000
SIDES = 1_000_000
REPEATS = 20
BRACKETS = 20
NUMBER = 1_000_000_000

NAME = 50
NOTE = 200
SHEET_NOTES = 4_000
ABILITY_LINE = 500
BONUS = 100
AMOUNT = 10_000
ROUNDS = 100_000

CHARACTERS = 100
COMBATANTS = 100
ENCOUNTERS = 100
MACROS = 100
GMS = 10
ENTRIES = 25  # Weapons, spells, skills, conditions or injuries on one sheet: one full menu.
ABILITIES = 50  # With its spells.
EFFECTS = 50
STANCES = 10  # Besides those, for what the rules give of themselves.
ITEMS = 100
LOOT = 500
NIGHTS = 365
OPEN_CHOICES = 250
OPEN_REQUESTS = 5
UNDO_DEPTH = 50

MB = 2**20
SAVED_FOES = 5_000
LIBRARY = 2_000  # Abilities, items and conditions together.
TREES = 400
TIERS = 20
PREP_BYTES = 12 * MB  # The saved foes, the encounters and the library.
PLAY_BYTES = 11 * MB  # All the rest. Whatever its text, this much zips into one file.
SHEETS_BYTES = 10 * MB  # Past this, what is left of it is kept for playing.
# Of all creatures together: abilities, items, conditions, and each amount in a condition.
DETAILS = 40_000
UNDO_BYTES = 16 * MB
ENTRY_BYTES = MB  # One action's record in the journal.

SHEET_FILE = MB
CAMPAIGN_FILE = 10 * MB  # What Discord carries in any server.


ZONES = 12
ZONE_LINE = 1_000  # Characters in the line that names a battlefield's zones.
FEET = 5_000  # In a range or an area.


SUMMONED = 8  # By one creature, at one time.
