"""The path of every attack and ability, from its first check to its harm."""
