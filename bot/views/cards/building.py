"""A built encounter, while it is looked for and when it is found."""

from bot.actions.prep.building import Order
from bot.actions.prep.forecasting import Matchup
from bot.rules.autoplay.foe_pool import Lineup
from bot.rules.autoplay.risk import BANDS, grade
from bot.rules.autoplay.tally import FEWEST_FIGHTS, Tally
from bot.text.wording import counted, listed, times
from bot.views.cards import forecast
from bot.views.kit.card import ID_LENGTH, Accent, Button, Card, encode
from bot.views.kit.markup import aside, escape, heading


def progress(asked: Order, foes: Lineup = (), fights: int = 0) -> Card:
    doing = f"Trying foes out: {counted(fights, 'fight')} so far…" if fights else "Choosing foes…"
    if foes:
        doing = f"Checking {listed(times(*each) for each in foes)} on fresh dice…"
    title = heading(f"Building {'an' if asked.risk == 'easy' else 'a'} {asked.risk} fight")
    return Card([title, aside(escape(doing))], private=True, accent=Accent.WAITING)


def is_found(asked: Order, tally: Tally) -> bool:
    """A figure just outside the band is as likely to be the dice as the foes."""
    won = tally.ended("won")
    return BANDS[asked.risk].distance(won.chance) <= won.margin / 2


def _verdict(asked: Order, matchup: Matchup, tally: Tally) -> list[str]:
    won = tally.ended("won")
    if is_found(asked, tally):
        return []
    is_too_hard = won.chance < BANDS[asked.risk].least
    found = grade(won) or "worse than deadly"
    if is_too_hard and matchup.question.foes == asked.keep:
        return [f"⚠️ **What you keep is {found} by itself**, so no {asked.risk} fight has it."]
    fixed = {"from": asked.source, "count": asked.size, "keep": asked.keep}
    given = listed([f"`{option}`" for option, value in fixed.items() if value], "or")
    return [
        f"⚠️ **I found no {asked.risk} fight.** This is the nearest, and it is {found}.",
        aside(f"Tap Another, or change {given}." if given else "Tap Another, or save more foes."),
    ]


def result(
    campaign: int, asked: Order, matchup: Matchup, tally: Tally, chart: bytes | None
) -> Card:
    question = matchup.question
    why = "Time ran out, so its grade is rough." * (tally.fights < FEWEST_FIGHTS)
    card = forecast.result(campaign, matchup, tally, chart, why)
    title = asked.risk if is_found(asked, tally) else grade(tally.ended("won")) or "hopeless"
    named = f"{matchup.title}: " if matchup.title else ""
    card.lines[:1] = [
        heading(f"{named}{'An' if title == 'easy' else 'A'} {title} fight"),
        *_verdict(asked, matchup, tally),
    ]
    if matchup.is_worn:
        card.lines.append(aside("It is for the party as it stands, wounds and all."))
    buttons = [Button("Another", encode("build", campaign, *asked))]
    if not question.encounter:
        keep = encode("built", campaign, question.foes, question.layout, asked.name)
        buttons.append(Button("Save", keep))
    buttons += forecast.start_button(campaign, matchup)
    card.controls = [each for each in buttons if len(each.id) <= ID_LENGTH]
    return card
