"""Running an action in its transaction, and what follows from it."""
