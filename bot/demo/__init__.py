"""The real bot on a simulated Discord, in a browser or from a script."""
