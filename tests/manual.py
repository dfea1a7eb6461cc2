"""`make docs`: the parts of the manual that are made from the code, the tables and a script."""

import asyncio
import re
from pathlib import Path

from discord import app_commands

from bot.rules.abilities.phrases.table import PHRASES
from bot.rules.games.reference import CHAPTERS
from bot.rules.games.registry import GAMES
from bot.sheets import fields
from bot.views.cards import reference
from tests.harness import is_tracker, scratch_table
from tests.rules.abilities.examples import RECIPES

DOCS = Path(__file__).parents[1] / "docs"
_MADE = re.compile(r"(<!-- made: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(
        f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in lines
    )


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def commands(tree):
    """Each command, and then each option that means the same wherever it appears."""
    found = sorted(
        (c for c in tree.walk_commands() if isinstance(c, app_commands.Command)),
        key=lambda c: c.qualified_name,
    )
    uses = [(p.name, p.description) for command in found for p in command.parameters]
    shared = {
        name: max((d for n, d in uses if n == name), key=lambda d: uses.count((name, d)))
        for name, _ in uses
    }
    shared = {
        name: text
        for name, text in shared.items()
        if uses.count((name, text)) > 1 and name != "name"
    }

    def meaning(parameter):
        values = (
            f" ({code(choice.name for choice in parameter.choices)})" if parameter.choices else ""
        )
        return parameter.description + values

    rows, common = [], {}
    for command in found:
        usage = " ".join(
            [
                command.qualified_name,
                *(p.name if p.required else f"[{p.name}]" for p in command.parameters),
            ]
        )
        notes = [command.description]
        for parameter in command.parameters:
            if shared.get(parameter.name) == parameter.description:
                common[parameter.name] = meaning(parameter)
            else:
                notes.append(f"`{parameter.name}`: {meaning(parameter)}")
        rows.append([f"`/{usage}`", "<br>".join(notes)])
    options = table(
        ["Option", "Unless its command says otherwise"],
        ([f"`{name}`", text] for name, text in sorted(common.items())),
    )
    return f"{table(['Command', 'Does'], rows)}\n{options}"


def chapters(game):
    return "\n".join(
        f"### {topic.name}\n\n"
        + (f"{topic.rule}\n\n" if topic.rule else "")
        + "**Our rulings**\n\n"
        + "".join(f"- {ruling}\n" for ruling in topic.rulings)
        for topic in CHAPTERS[game.key]
    )


def house_rules(game):
    def values(rule):
        return code([rule.default, *(value for value in rule.values if value != rule.default)]) + (
            "" if rule.values else ", or another number"
        )

    rules = reference.house_rules(game.house_rules())
    return table(
        ["Rule", "Values, default first", "Decides"],
        ([f"`{r.name}`", values(r), r.description] for r in rules),
    )


def rulings_of(*names):
    topics = (topic for topic in CHAPTERS["general"] if topic.name in names)
    return "\n".join(
        f"### {topic.name}\n\n" + "".join(f"- {ruling}\n" for ruling in topic.rulings)
        for topic in topics
    )


def sheet_fields(model):
    entries = fields.entries(model)
    names = {
        entry: [name for name, each in entries.items() if each is entry]
        for entry in entries.values()
    }
    return table(
        ["Field", "Default", "Meaning"],
        (
            [code(called), fields.shown(entry.default), entry.description]
            for entry, called in names.items()
        ),
    )


def timings(game):
    known = game.vocabulary.timings
    return table([game.title, "Meaning"], ([f"`{name}`", t.meaning] for name, t in known.items()))


def phrases():
    return table(
        ["Such as", "Meaning"], ([code(each.forms), each.meaning] for each in PHRASES if each.forms)
    )


def ability_examples():
    rows = ([name, GAMES[game].title, f"`{line}`"] for name, game, line in RECIPES)
    return table(["For", "In", "`does`"], rows)


async def first_game(t):
    """Each paragraph of the script is its comments as prose, its steps, and what the last showed."""
    parts = []
    for paragraph in (DOCS / "first-game.txt").read_text(encoding="utf-8").split("\n\n"):
        lines = paragraph.strip().splitlines()
        parts.append("\n".join(line.removeprefix("# ") for line in lines if line.startswith("#")))
        if steps := [line for line in lines if not line.startswith("#")]:
            news = (await t("\n".join(steps))).news
            shown = "\n\n".join(
                str(each) for each in news if each.where == "table" and not is_tracker(each)
            ) or str(news[0])
            typed = "\n".join(f">>> {step}" for step in steps if not step.startswith("dice"))
            parts.append(f"```text\n{typed}\n{shown}\n```")
    return "\n\n".join(parts) + "\n"


async def pages(t):
    """Each page as it should now be."""
    made = {"commands": commands(t.stage.bot.tree), "first game": await first_game(t)}
    made |= {"phrases": phrases(), "ability examples": ability_examples()}
    made["battlefield rulings"] = rulings_of("Moving", "Melee and range")
    made["gear rulings"] = rulings_of("Gear and loot", "Contests", "Days and levels")
    for key, game in GAMES.items():
        made[f"{key} timings"] = timings(game)
        made |= {f"{key} rules": chapters(game), f"{key} house rules": house_rules(game)}
        made |= {
            f"{key} sheet": sheet_fields(game.creature),
            f"{key} weapon": sheet_fields(game.weapon),
        }
    return {
        page: _MADE.sub(lambda m: f"{m[1]}\n{made[m[2]]}\n{m[3]}", page.read_text(encoding="utf-8"))
        for page in DOCS.glob("*.md")
    }


async def main():
    async with scratch_table() as t:
        for page, text in (await pages(t)).items():
            page.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    asyncio.run(main())
