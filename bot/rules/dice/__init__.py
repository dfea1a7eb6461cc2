"""Dice notation: text to tree, tree to result, tree to odds."""
