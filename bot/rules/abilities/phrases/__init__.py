"""Every phrase: how it is written, what it means, and what reads it."""
