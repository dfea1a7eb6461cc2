"""Creatures that play themselves by the real rules, and the forecast that they make possible."""
