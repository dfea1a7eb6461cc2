"""Who is in a fight, and its rounds and turns."""
