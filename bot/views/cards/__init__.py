"""Each message that the bot sends."""
