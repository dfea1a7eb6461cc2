"""Bloodcraft: the casting is the same everywhere, and each game applies its effects."""
