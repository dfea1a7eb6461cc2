"""What the cogs share, and which holds no command."""
