"""An app that a person has added to their own account, where the bot is not."""

import pytest

from tests.hosting.rest import ANA, BEN, components, user
from tests.hosting.standin import Person, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

ELSEWHERE, GROUP = 500, 600
THEIRS = {"authorizing_integration_owners": {"1": str(ANA)}}
IN_A_SERVER = {"channel": ELSEWHERE, "by": ANA, "raw": THEIRS}
_GROUP_DM = {
    "channel": {"id": str(GROUP), "type": 3, "recipients": [user(ANA), user(BEN)]},
    "context": 2,
    "user": user(ANA),
    "guild_id": None,
    "member": None,
}
IN_A_GROUP = {"channel": GROUP, "by": ANA, "raw": THEIRS | _GROUP_DM}


def controls(exchange):
    return [each for each in components(exchange.messages[0]) if each["type"] == 2]


async def test_dice_macros_odds_rules_and_help_work_and_the_rest_gives_the_invite(discord, table):
    anywhere = {c["name"]: c for c in discord.commands if 1 in c["integration_types"]}
    assert set(anywhere) == {"roll", "macro", "odds", "rules", "help", "privacy"}
    assert all(sorted(command["contexts"]) == [0, 1, 2] for command in anywhere.values())

    await discord.ask("macro save", name="seven", dice="7d1", **IN_A_GROUP)
    for place in (IN_A_SERVER, IN_A_GROUP):
        suggested = await discord.ask("roll", dice="se", typing="dice", **place)
        assert [choice["value"] for choice in suggested.choices] == ["seven"]
        rolled = await discord.ask("roll", dice="seven", **place)
        assert ("= **7**" in rolled.text, rolled.is_private) == (True, False)
        assert (await discord.ask("roll", dice="seven", secret="gm", **place)).is_private
        assert "Average 7" in (await discord.ask("odds dice", dice="2d6", **place)).text
        assert "4d6kh3" in (await discord.ask("rules", topic="kh", **place)).text
        helped = await discord.ask("help", **place)
        assert "roll" in helped.text
        assert not any("Start" in button["label"] for button in controls(helped))
        for command, options in (
            ("odds check", {"stat": "body"}),
            ("macro save", {"name": "a", "dice": "d6", "scope": "campaign"}),
        ):
            refused = await discord.ask(command, **options, **place)
            assert refused.is_private
            assert "client_id=900" in controls(refused)[0]["url"]
    assert discord.posted[ELSEWHERE] == discord.posted[GROUP] == []

    # The group must not have been taken for Ana's own DMs.
    await table.ask("campaign gm", replace=Person(ANA))
    await table.ask("roll", dice="d20", by=ANA)
    await table.ask("roll", dice="d20", secret="blind", by=table.players[0])
    await until(lambda: discord.dms(ANA))
    assert discord.posted[GROUP] == []


async def test_whoever_can_save_a_macro_can_erase_it(discord):
    assert 1 in next(c for c in discord.commands if c["name"] == "privacy")["integration_types"]
    stranger = {
        "channel": ELSEWHERE,
        "by": 777,
        "raw": {"authorizing_integration_owners": {"1": "777"}},
    }
    await discord.ask("macro save", name="seven", dice="7d1", **stranger)
    shown = await discord.ask("privacy", **stranger)
    for label in ("Erase my data", "Erase everything"):
        tap = await discord.click(shown.messages[0], label, by=777, raw=stranger["raw"])
        shown = await tap.reply()
    await shown.told("Erased")
    assert "seven" not in (await discord.ask("macro list", **stranger)).text
