"""The games, free of Discord, storage, clocks and global randomness."""
