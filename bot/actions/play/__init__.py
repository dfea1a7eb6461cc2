"""What people do at the table."""
