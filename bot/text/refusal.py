"""How a rule says no."""


class Refusal(Exception):
    """Nothing was changed. The text names the cause and the next step, in plain words."""


class Forbidden(Refusal):
    """A rule of the game forbids it, so a GM may override."""


class Stale(Refusal):
    """A click on a button whose moment has passed."""


class TooMuchWork(Refusal):
    """One action would hold up every other table for too long."""


class NoCharacter(Refusal):
    """The person has nobody to act as yet."""
