"""Kingsblood: a Discord dice roller and combat tracker for KING and Earthblood."""
