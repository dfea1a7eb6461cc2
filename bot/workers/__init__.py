"""Heavy work, done in other processes so that no table waits on it."""
