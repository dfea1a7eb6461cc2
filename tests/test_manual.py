import re

from tests import manual


async def test_the_manual_matches_the_commands_the_rulings_and_the_first_game(t):
    pages = await manual.pages(t)
    stale = [page.name for page, text in pages.items() if text != page.read_text(encoding="utf-8")]
    assert stale == [], "Run make docs"


def test_every_link_in_the_manual_leads_somewhere():
    for page in (manual.DOCS.parent / "README.md", *manual.DOCS.glob("*.md")):
        links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == []
