"""Earthblood, a chapter to a file."""
