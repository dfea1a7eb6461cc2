import pytest

from tests.actions.stored_table import ANA, BEN, StoredTable
from tests.actions.typed_table import TypedTable


@pytest.fixture
def crypt():
    """KING. Ana's Ysolde and Ben's Corvin are Tier 2, with 5 wound slots."""
    table = StoredTable("king")
    table.hero(ANA, "Ysolde", "body 16, tree body")
    table.hero(BEN, "Corvin", "mind 18, caster wizard")
    yield table
    table.db.close()


@pytest.fixture
def ford():
    """Earthblood. Ana's Torvald has 20 HP, and Ben's Maeve 12."""
    table = StoredTable("earthblood")
    table.hero(ANA, "Torvald", "str 16, hp 20, bab 4")
    table.hero(BEN, "Maeve", "vit 14, bloodcraft 3, hp 12")
    yield table
    table.db.close()


@pytest.fixture
def keep():
    """KING by commands and taps. Ana plays the Warden, and Ben the Wizard."""
    table = TypedTable("king", "Warden", "Wizard")
    yield table
    table.db.close()


@pytest.fixture
def fen():
    """Earthblood by commands and taps. Ana plays the Sellsword, and Ben the Bloodwitch."""
    table = TypedTable("earthblood", "Sellsword", "Bloodwitch")
    yield table
    table.db.close()
