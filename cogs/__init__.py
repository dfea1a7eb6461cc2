"""Slash commands and controls, a file to a topic: read the options, act, reply."""
