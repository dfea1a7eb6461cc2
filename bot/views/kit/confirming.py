"""The question that comes before anything that may never be undone."""

from collections.abc import Sequence

from bot.views.kit.card import Button, Card, encode


def card(lines: Sequence[str], label: str, custom_id: str) -> Card:
    """Send it as a new message, and never in place of the one that was tapped.

    The way out comes first and is wide, so that it lies under a finger that taps twice.
    """
    way_out = Button("Cancel, and keep everything", encode("cancel", 0))
    return Card(list(lines), [way_out, Button(label, custom_id, "danger")], private=True)
