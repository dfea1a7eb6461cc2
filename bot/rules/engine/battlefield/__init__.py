"""Zones: how they lie, who stands where, and what can be reached from there."""
