"""What people ask for: each finds what was named, checks who may, and calls a rule."""
