"""Gear, loot and downtime in the random fights, in which nothing is made or lost by moving it."""

from collections import Counter

from bot.rules.engine.campaign.items import weapons_as_items
from bot.rules.engine.player_view import PlayerView
from bot.views.cards import items, onward, turn
from bot.views.kit.card import Button, encode
from tests.actions.direct_table import CAMPAIGN
from tests.actions.invariants import GM, PLAYERS
from tests.actions.random_fight import RandomFight, move

MOVING = ("/item give", "/item equip", "Loot", "/character import")
WORN = {"Ring": "worn, +1 ac", "Charm": "worn, when hit, 1 foe, -1 attack, 1 round, 2 per day"}
FAILURES = {"king": "2 fire wounds, half", "earthblood": "1d6 fire, shaken, 2 rounds"}


def goods(scene):
    """How many there are of each kind of thing. One from the loot may have had to change its name."""
    held = [*scene.stash, *(find.item for find in scene.downtime.loot)]
    for who in (each for each in scene.creatures if not each.summoner):
        held += [*who.items, *weapons_as_items(who)]
    counts = Counter()
    for item in held:
        counts[item.name.rstrip("0123456789 "), item.does, str(item.weapon)] += item.count
    return counts


class RandomEvening(RandomFight):
    def check(self, answer):
        before = self.scene
        super().check(answer)
        action = answer.result and answer.result.record.action
        if action in MOVING:
            assert goods(self.scene) == goods(before), "Something was made or lost."
        elif action == "the end of the fight" and not before.downtime.solo:
            assert not goods(before) - goods(self.scene), "Loot was lost."
        for hero in (each for each in self.scene.heroes if each.companion_of):
            master = self.scene[hero.companion_of]
            assert (master.owner, master.companion_of) == (hero.owner, None)
            assert hero.id not in self.scene.settings.active.values()
        return answer

    @move(3)
    def gain_gear(self):
        name, who = self.any(["Gold", *WORN]), self.someone()
        given = {"count": self.any([1, 7, 100])} if name == "Gold" else {"does": WORN[name]}
        self.type(GM, "item add", name=name, who=who.name, **given)

    @move(4)
    def pass_gear_round(self):
        giver = self.any([None, *self.scene.heroes])
        held = [*giver.items, *giver.weapons] if giver else self.scene.stash
        if not (thing := self.any(held)):
            return
        user = self.by(giver) if giver else self.any(PLAYERS)
        given = {"name": thing.name, "who": giver.name if giver else "stash"}
        if giver and thing.name in WORN and self.one_in(2):
            self.type(user, "item equip", off=not thing.stowed, **given)
        else:
            to = self.any(["party", "stash", self.any(self.scene.heroes).name])
            self.type(user, "item give", to=to, split=to == "party", **given)

    @move(2)
    def take_a_companion(self):
        master, other = self.any(self.scene.heroes), self.any(self.scene.heroes)
        who, value = self.any([(other.name, master.name), (other.name, "none")])
        if self.one_in(2) and not self.scene.heroes[6:]:
            who, value = "Wolf (saved)", master.name
        self.type(GM, "character edit", field="companion_of", value=value, who=who)

    @move(1)
    def switch_solo_play(self):
        if self.scene.downtime.solo or self.one_in(2):
            self.type(GM, "campaign solo", off=bool(self.scene.downtime.solo))

    @move(4)
    def go_on_with_no_gm(self):
        """Building the next fight is too slow for here."""
        user = self.any(PLAYERS)
        view = PlayerView(self.scene, user)
        controls = onward.solo_steps(CAMPAIGN, view)[:-1]
        controls += [turn.end_fight(CAMPAIGN, view)] if view.anyone_may_end else []
        if controls and view.own:
            assert not self.tap(user, self.any(controls)).refusal

    @move(1)
    def import_an_older_sheet(self):
        hero = self.any(self.scene.heroes)
        sent = self.type(GM, "character export", who=hero.name).sent
        name = self.any(["Gold", *(each.name for each in hero.weapons)])
        self.type(GM, "item give", name=name, who=hero.name, to="stash")
        if found := self.any(self.scene.stash):
            self.type(GM, "item give", name=found.name, who="stash", to=hero.name)
        self.type(GM, "character import", file=sent[0][1].attachment.content)

    @move(2)
    def search_the_bodies(self):
        if self.scene.combat and self.one_in(3):
            self.type(GM, "combat end")
        if control := self.any(items.loot(CAMPAIGN, self.scene.downtime.loot, 0).controls):
            self.tap(GM, control)
        if pile := self.any(self.scene.stash):
            verb = self.any(["takes", "split"])
            for user in self.random.sample(PLAYERS, 2):  # Both tap the one button.
                self.tap(user, Button(verb, encode(verb, CAMPAIGN, pile.key, pile.count)))

    @move(2)
    def spend_the_days(self):
        hero, stat = self.any(self.scene.heroes), self.game.stats[0]
        rival = self.any([self.name(), self.stock_foe()])
        command, options = self.any(
            {
                "rest": {"nights": self.any([2, 100])},
                "gm time": {"amount": "3 days", "rest": self.one_in(2)},
                "check": {"stat": stat, "who": hero.name, "against": rival},
                "gm request": {"stat": stat, "difficulty": "3", "fail": FAILURES[self.system]},
            }.items()
        )
        self.type(GM, command, **options)
