"""What people ask for: each action finds what was named, checks who may, and calls a rule."""
