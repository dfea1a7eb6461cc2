"""The games, with a file to each chapter of the book."""
