"""Fights on six zones in a row, A to F. The party starts in A, and foes in F."""

import pytest

from tests.rules.abilities.conftest import _with_abilities  # noqa: F401

ROW = "A, B, C, D, E, F"


@pytest.fixture
def king(ogre):
    """The `ogre` fight, not yet begun."""
    ogre.zones(ROW)
    return ogre


@pytest.fixture
def earth(ghoul):
    """The `ghoul` fight, not yet begun."""
    ghoul.zones(ROW)
    return ghoul
