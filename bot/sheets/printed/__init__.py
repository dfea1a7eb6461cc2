"""Reading d20 creatures as they are printed: stat blocks and spreadsheets.

A block (`blocks` finds it, and `values` reads it) and a row (`columns`) both become labelled
entries. `entries` reads those into a `PrintedFoe`, and `conversion` makes a sheet of that. Text
that cannot be read with certainty becomes a note, and is named in the foe's `doubts`.
"""
