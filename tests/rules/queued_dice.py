"""Loaded dice, for tests that call the rules directly."""


class QueuedDice:
    """Queued faces first. Any other die shows 2: a plain failure, and never a natural 1."""

    def __init__(self):
        self.queued = {}
        self.unqueued = 0

    def roll(self, count, sides):
        queue = self.queued.get(sides, ())
        self.unqueued += max(0, count - len(queue))
        assert self.unqueued < 1000, f"Every d{sides} shows 2, so a tie never ends. Queue faces."
        faces = [queue.popleft() if queue else min(2, sides) for _ in range(count)]
        assert all(1 <= face <= sides for face in faces)
        return faces
