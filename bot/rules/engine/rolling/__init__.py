"""Making rolls, asking for them, and measuring luck."""
