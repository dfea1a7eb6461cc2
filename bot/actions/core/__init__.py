"""What every action is made of: its kind, its member, and finding creatures."""
