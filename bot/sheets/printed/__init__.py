"""Reading d20 creatures as they are printed: stat blocks and spreadsheets."""
