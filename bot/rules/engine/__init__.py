"""What every game shares: rolls, effects, choices, rounds, and what a viewer may know."""
