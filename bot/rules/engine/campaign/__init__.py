"""What a campaign keeps between fights: sessions, items and encounters."""
