"""Starting, running and leaving a campaign."""
