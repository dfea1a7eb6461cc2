"""Reading d20 creatures as they are printed: stat blocks and spreadsheets.

A block (`blocks`, with a module for each layout) and a row (`columns`) both become labelled
entries. `entries` reads those into a `PrintedFoe`, and `conversion` makes a sheet of that. Text
that cannot be read with certainty becomes a note, and is named in the foe's `doubts`.
"""
