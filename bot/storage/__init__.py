"""SQLite: campaigns' rows, the journal, people's profiles and alarms."""
