"""What is stored: data, with no behaviour of a game."""
