"""Facts and rolls, put into words."""
