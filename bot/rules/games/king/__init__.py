"""KING, a chapter to a file."""
