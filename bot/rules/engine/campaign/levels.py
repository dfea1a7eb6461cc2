"""What a change of level brings to a hero who began as a ready-made one."""

from collections.abc import Container

from bot.rules.engine.core.game import Game
from bot.rules.state.creature import Creature
from bot.text import limits
from bot.text.names import by_name, same_name


def grow(game: Game, who: Creature, was: int, typed: Container[str] = ()) -> list[str]:
    """Says what changed. Only the difference is added, so edits stay and a slip can be lowered."""
    if not (growth := game.stock.growth.get(who.template or "")):
        return []
    changes = []
    skills = by_name(getattr(who, "skills", ()))
    for name, rate in growth.per_level.items():
        step = int(rate * who.level) - int(rate * was)
        holder, field = (skills[name], "ranks") if name in skills else (who, name)
        if step and name not in typed and hasattr(holder, field):
            old = getattr(holder, field)
            setattr(holder, field, min(max(old + step, min(0, old)), limits.BONUS))
            changes.append(f"{name}{' ranks' * (name in skills)} {old} → {getattr(holder, field)}")
    for level, ability in growth.abilities.items():
        held = same_name(ability.name, by_name((*who.items, *who.abilities)))
        if was < level <= who.level and not held and len(who.abilities) < limits.ABILITIES:
            who.abilities.append(ability.model_copy())
            changes.append(f"gains {ability}")
        elif who.level < level <= was and held in who.abilities and str(held) == str(ability):
            who.abilities.remove(held)
            changes.append(f"loses {ability.name}")
    return changes
