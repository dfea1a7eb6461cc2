"""`/session`: what a recap holds, and what it never does."""

from bot.rules.state.sessions import FightSummary, HeroSummary, Highlight, Session, SessionNote
from bot.views.cards import sessions as view
from bot.views.kit.markup import size

EVENING = """
    gm: /combat add name:Lurker hidden:true
    gm: /session note text:The ferryman is a spy secret:true
    ana: /session note text:We owe the ferryman
    gm: /combat begin
    dice d20: 20
    ben: /roll dice:d20 # hush secret:gm
    dice d20: 19
    gm: /attack who:Torvald targets:Ghoul
    dice d20: 1
    ben: /roll dice:d20+2 # stumble
    gm: /undo
    dice d20: 3
    ben: /roll dice:d20+2 # sneak
    gm: /damage targets:Maeve amount:14
    gm: /damage targets:Ghoul amount:99
    gm: /combat end
"""


async def test_an_evening_is_told_from_what_the_table_saw(skirmish):
    await skirmish(EVENING)
    so_far = await skirmish.refused("gm: /session recap")
    told = (await skirmish("gm: /session end title:The Ford")).table
    assert told.splitlines()[0] == "Session 1: The Ford"
    for line in ("Beat Ghoul · 1 round", "Fell Maeve", "natural 19", "natural 3", "We owe"):
        assert line in told
        assert line in so_far
    for secret in ("Lurker", "spy", "hush", "stumble"):
        assert secret not in told + so_far
    assert "The Ford" in await skirmish.refused("ben: /session recap")
    assert "spy" not in skirmish.ever_seen_by("ben")
    await skirmish("gm: /session recap number:1")
    assert "spy" in (await skirmish("gm: click All notes")).only("gm")
    assert "Choose from 1 to 2" in await skirmish.refused("ben: /session recap number:3")


async def test_an_end_is_a_gms_and_can_be_undone_and_redone(king):
    assert "Nothing has happened" in await king.refused("gm: /session end")
    await king("ana: /session note text:A door")
    assert "Only a GM" in await king.refused("ana: /session end")
    before = await king.rows()
    await king("gm: /session end title:One")
    after = await king.rows()
    await king("gm: /undo")
    assert await king.rows() == before
    await king("gm: /redo")
    assert await king.rows() == after


async def test_sessions_survive_a_move_and_an_erasure_reaches_them_there(king):
    await king("""
        cy: /session note text:Cy was here
        dice d6: 6 6 6 6 6
        ana: /check stat:body
        gm: /session end title:One
        gm: /session note text:Next time secret:true
    """)
    before = await king.rows()
    await king("""
        gm: /campaign export
        gm: save moved.json
        channel other
        gm: /campaign import file:moved.json
    """)
    after = await king.rows()
    assert "5 of 5 dice" in after["sessions:1"]
    assert (after["sessions"], after["sessions:1"]) == (before["sessions"], before["sessions:1"])
    for name in ("cy", "ana"):
        await king(
            f"{name}: /privacy \n {name}: click Erase my data \n {name}: click Erase everything"
        )
    assert (await king.rows())["sessions:1"] == '{"title":"One"}'


async def test_corruption_levels_loot_and_a_death(earth):
    await earth("""
        gm: /character edit who:Torvald field:level value:5
        gm: /item add name:Gold count:120 who:stash
        gm: /item remove name:gold count:20 who:stash
        gm: /item give name:Gold count:50 who:stash to:Maeve
        gm: /damage targets:Torvald amount:99
    """)
    text = await earth.refused("ben: /session recap")
    for line in ("Died Torvald", "Levels Torvald 5", "Loot Gold ×100"):
        assert line in text


def test_the_fullest_session_fits_fifteen_lines_and_one_message():
    names = [f"{number:02}" + "*" * 48 for number in range(100)]
    hero = {"fell": True, "scars": names[:10], "lasting": dict.fromkeys(names[:10], 9), "level": 9}
    fight = FightSummary(foes=dict.fromkeys(names[:4], 9), other_foes=5, rounds=9, outcome="won")
    best = Highlight(chance=0.05, dice="natural 20", what="*" * 200, user=2**62)
    session = Session(
        title="*" * 200,
        notes=[SessionNote(author=1, text="*" * 200)] * 30,
        fights=[fight] * 20,
        other_fights=7,
        heroes={n: HeroSummary(name=name, dead=n < 50, **hero) for n, name in enumerate(names)},
        best=best,
        worst=best.model_copy(update={"dice": "natural 1"}),
        loot=dict.fromkeys(names[:30], 10**9),
    )
    quiet = Session(notes=session.notes)
    for card in (view.recap(1, each, is_open=False) for each in (session, quiet)):
        assert len(card.lines) == 15
        assert size("\n".join(card.lines)) <= 4000
        assert [button.label for button in card.controls] == ["All notes"]
    assert "and 25 more fights" in view.recap(1, session, is_open=False).lines[3]


async def test_a_bad_roll_is_never_called_the_best(earth):
    await earth("dice d20: 2 9 \n ana: /check stat:str \n ana: /check stat:dex")
    recap = (await earth("ana: /session recap")).only("ana")
    assert ("Best roll" in recap, "Worst roll natural 2" in recap) == (False, True)
