"""How d20 pages print attacks, damage and defenses. Typed fields and stat blocks share it."""
