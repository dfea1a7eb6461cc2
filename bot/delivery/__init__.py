"""Getting cards to Discord, within its limits and through its failures."""
