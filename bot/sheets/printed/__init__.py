"""Reading d20 creatures as they are printed: stat blocks and spreadsheets.

Nothing here knows a game's rules, and nothing is guessed: text that cannot be read with certainty
becomes a note on the foe and is named in its `doubts`. Bad input raises `Refusal`.

- `reading.read_foes(text or bytes)` gives a `Reading`: the foes, and what was left out and why.
  It takes 3.5 and Pathfinder blocks, separated text, workbooks and JSON lists.
- `foe` has the data that it returns: `PrintedFoe`, `PrintedAttack` and their parts.
- `rows.read_rows(text or bytes, known_headers)` gives any game's `Row`s, `columns.read_row` makes
  a foe of one, and `reading.told_apart` numbers repeated names.
- `rows.write_csv(headers, rows)` writes a CSV with no formulas, which `read_rows` reads back.
- For typed fields, `attacks.read_routines` (and `write_routines`, its inverse), and `read_dr`,
  `read_resistances`, `read_kinds` and `read_regeneration` in `defenses`.
- `limits` states how much they all take.

A block (`blocks`, with a module for each layout) and a row (`columns`) both become labelled
entries, and `entries.make_foe` reads those.
"""
