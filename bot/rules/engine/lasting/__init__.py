"""What stays on a creature: its effects, and the uses of its abilities."""
