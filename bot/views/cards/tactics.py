"""Standing orders, as their giver reads them back."""

from collections.abc import Mapping

from bot.views.kit.card import Card
from bot.views.kit.markup import aside, bold, escape, heading

_MOST = 20


def standing(orders: Mapping[str, str]) -> Card:
    lines = [heading("Tactics")]
    lines += [f"{bold(name)} {escape(told)}." for name, told in list(orders.items())[:_MOST]]
    if len(orders) > _MOST:
        lines.append(f"And {len(orders) - _MOST} more.")
    lines.append(aside("Change them with the options of `/character tactics`."))
    return Card(lines, private=True)
