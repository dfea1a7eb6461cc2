"""The Scene, what a game supplies, and what every rule stands on."""
