"""The one-line language of abilities: words to a typed tree, and back."""
