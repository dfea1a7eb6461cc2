"""Making characters, foes, encounters and fights."""
