import pytest


@pytest.fixture(params=["ogre", "ghoul"], ids=["king", "earthblood"])
def t(request):
    """Either game, with a fight not yet begun, which ends in Pell and an Imp.

    Pell is level 4, with AC 10, VIT 14 and 3 ranks of Bloodcraft, so +5 to cast.
    """
    t = request.getfixturevalue(request.param)
    if t.game.key == "king":
        t.house(bloodcraft="on")
    t.hero("Pell", "level 4, vit 14, bloodcraft 3")
    t.foe("Imp")
    return t
