"""Tables that call the rules directly. They have the casts of the simulator's own fixtures."""

import pytest

pytest.register_assert_rewrite("tests.rules.table")

from tests.rules.table import Table  # noqa: E402


@pytest.fixture
def crypt():
    """KING. Both are Tier 2, with Vigor 2 in a fight, 5 slots, 14 stamina and no Fate.

    Ysolde: Body +3 (d6), Mind +1 (d3), Body tree, AC 13. Corvin: a wizard, Mind +4 (d8), AC 10.
    """
    table = Table("king")
    table.hero("Ysolde", "level 3, body 16, mind 12, tree body, armour medium")
    table.hero("Corvin", "level 3, mind 18, caster wizard")
    return table


@pytest.fixture
def ogre(crypt):
    """A KING fight not yet begun, with a Tier 1 Ogre: AC 12, Vigor 1, 4 slots, no stat dice."""
    crypt.foe("Ogre", "ac 12")
    return crypt


@pytest.fixture
def ford():
    """Earthblood, at level 4.

    Torvald: STR +3, DEX +2, CON 14, BAB 4, HP 20, AC 18, a Sword of 1d8 and 19-20/x2.
    Maeve: VIT 14 (+2), WIS +2, 3 ranks of Bloodcraft, HP 12, AC 10.
    """
    table = Table("earthblood")
    table.hero("Torvald", "level 4, str 16, dex 14, con 14, hp 20, bab 4, armour 4, shield 2")
    table.weapon("Torvald", "Sword", "damage 1d8, 19-20/x2")
    table.hero("Maeve", "level 4, vit 14, wis 14, bloodcraft 3, hp 12")
    return table


@pytest.fixture
def ghoul(ford):
    """An Earthblood fight not yet begun, with a Ghoul: HP 30, AC 14, +4 to hit, for 1d8+2."""
    ford.foe("Ghoul", "hp 30, ac 14, attack +4, damage 1d8+2")
    return ford
