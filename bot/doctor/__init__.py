"""`kingsblood doctor`: checking a host against the real Discord."""
