"""`make pictures`: taps through the served demo in Chromium, and retakes the manual's pictures.

It needs Chromium on the PATH, or in CHROMIUM, and a font with colour emoji. With SCREENS set to a
folder, it also saves the screen after each tap of solo play.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
PHONE = {"width": 390, "height": 1600}  # Tall, so that a whole picture is in sight at once.
SMALL_PHONE = {"width": 390, "height": 720}
HEIGHT = 840
# What a newcomer taps: the first of these that the newest card has.
ONWARD = (
    "End fight, Loot, Rest, Level up, Next fight, Begin, Pass, Empower, Declare, End turn, Auto"
)
MOST_TAPS = 400
SLOWEST = 60_000  # Milliseconds. A forecast takes ten seconds.
# By a style, which outlasts the page's redrawing of its messages.
HIDE = """selector => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`${selector} { display: none !important }`);
    document.adoptedStyleSheets = [sheet];
}"""


@contextmanager
def served(script):
    """The address of `kingsblood demo`, once it has played that script."""
    command = [sys.executable, "-m", "bot", "demo", "--serve", "--script", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes) as demo:
        try:
            demo.stdin.write(script)
            demo.stdin.close()
            line = next((line for line in demo.stdout if line.startswith("Play on at")), None)
            yield line.split()[-1] if line else sys.exit("The demo did not start.")
        finally:
            demo.terminate()


class Phone:
    """Each tap waits for the words that it should bring, and fails without them."""

    def __init__(self, browser, url, size=PHONE):
        self.page = browser.new_page(viewport=size, device_scale_factor=2)
        self.page.set_default_timeout(SLOWEST)
        self.page.goto(url)
        self.messages = self.page.locator("article.channel-message")
        self._settle()

    def _settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")
        self.page.wait_for_function("() => [...document.images].every(each => each.complete)")

    def sees(self, words):
        expect(self.message(words)).to_be_visible(timeout=SLOWEST)
        self._settle()

    def message(self, words):
        return self.messages.filter(has_text=words).last

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self._settle()

    def click(self, label, *, brings):
        self.messages.get_by_role("button", name=label, exact=True).last.click()
        self.sees(brings)

    def select(self, menu, option, *, brings):
        box = self.messages.get_by_role("combobox", name=menu).last
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
        self.page.wait_for_timeout(500)  # A scroll that is still under way would close the menu.
        box.click()
        self.page.get_by_role("option", name=option).last.click()
        if (apply := self.page.get_by_role("button", name="Apply")).is_visible():
            apply.click()
        self.sees(brings)

    def paste(self, command):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", command)
        self.page.locator("#channel-composer-input").press("ControlOrMeta+V")
        self.page.keyboard.press("Enter")

    def submit(self, text, *, brings):
        form = self.page.get_by_role("dialog")
        form.get_by_role("textbox").fill(text)
        form.get_by_role("button", name="Submit").click()
        self.sees(brings)

    def picture(self, name, *shown):
        """Only the messages with those words, since a channel's are far apart."""
        kept = [self.message(words).get_attribute("data-message-id") for words in shown]
        others = "".join(f':not([data-message-id="{each}"])' for each in kept)
        self.page.evaluate(HIDE, f"article.channel-message{others}")
        self.page.wait_for_timeout(500)
        self.page.mouse.move(0, 0)
        top = self.messages.filter(visible=True).first.bounding_box()["y"]
        clip = {"x": 0, "y": top - 6, "width": PHONE["width"], "height": HEIGHT}
        self.page.screenshot(path=ROOT / "docs" / f"{name}.png", clip=clip)


class Newcomer(Phone):
    """Reads only the newest card, and scrolls only by the page's own cue."""

    def _reach(self, control):
        cue, screen = self.page.locator("#more-below"), self.page.locator("#channel-timeline")
        bottom = screen.bounding_box()["y"] + screen.bounding_box()["height"]
        while control.bounding_box()["y"] + 20 > bottom:
            cue.click()
            self.page.wait_for_timeout(200)
        expect(control).to_be_in_viewport()
        return control

    def tap(self):
        """Says what it tapped."""
        shown = self.messages.filter(visible=True)
        card = shown.filter(has=self.page.locator("button:visible")).last
        known = shown.last.get_attribute("data-message-id")
        buttons = card.get_by_role("button").all_inner_texts()
        if (menu := card.get_by_role("combobox", name="Attack with")).count():
            label = "Attack"
            self._reach(menu.first).click()
            self.page.get_by_role("option").last.wait_for()
            self.page.locator(".select-option:visible").first.click()
            if (apply := self.page.get_by_role("button", name="Apply")).is_visible():
                apply.click()
        else:
            ends = (each for each in ONWARD.split(", ") if any(e.endswith(each) for e in buttons))
            label = next(ends, None) or sys.exit(f"Nothing leads on from:\n{card.inner_text()}")
            self._reach(card.get_by_role("button", name=label).first).click()
        reply = self.page.locator(f'[data-message-id="{known}"] ~ article:visible').first
        reply.wait_for()
        self.page.wait_for_function("() => !window.simcordPreview.pendingAction")
        self._settle()
        self.page.wait_for_timeout(150)
        expect(reply.locator(".message-header")).to_be_in_viewport()
        return label


def solo(browser, game):
    """Three wins. A loss is one more way to the next fight."""
    with served((ROOT / f"bot/demo/{game}-solo.txt").read_text(encoding="utf-8")) as url:
        phone, taps = Newcomer(browser, url, SMALL_PHONE), []
        while taps.count("Level up") < 3:
            taps.append(phone.tap())
            if folder := os.environ.get("SCREENS"):
                phone.page.screenshot(path=Path(folder) / f"{game}-{len(taps):03}.png")
            if game == "king" and taps[-1] == "Next fight" and taps.count("Next fight") == 1:
                phone.page.screenshot(path=ROOT / "docs" / "solo.png")
            assert len(taps) < MOST_TAPS
        assert taps.count("Loot") == 3 <= taps.count("Rest")
        print(f"{game}: 3 wins in {taps.count('End fight')} fights and {len(taps)} taps")


def fight(browser):
    opening = (ROOT / "bot/demo/king.txt").read_text(encoding="utf-8")
    dice = "dice d20: 4 13\ndice d6: 2 5 1 2 3 4 2 5 6 6 3 1\n"
    with served(opening.partition("gm: click Begin")[0] + "gm: click Begin\n" + dice) as url:
        phone = Phone(browser, url)
        phone.click("All: Empower", brings="Declare in secret")
        for player, pick, brings in (("ana", "Rage", "declared"), ("ben", "Hailstorm", "revealed")):
            phone.become(player)
            phone.click("Declare", brings="changeable")
            phone.select("Spells and your own", pick, brings=brings)
        phone.become("ana")
        phone.select("Attack with Longsword", "Crypt Cantor", brings="Ysolde attacks")
        phone.click("End turn", brings="Attack with Censer")
        phone.become("gm")
        phone.select("Attack with Censer", "Ysolde · Nave", brings="Cantor attacks Ysolde")
        phone.click("End turn", brings="Cast Hailstorm")
        phone.become("ben")
        phone.click("Map", brings="The battlefield")
        expect(phone.message("The battlefield")).to_contain_text("Only you", timeout=SLOWEST)
        phone.sees("The battlefield")
        phone.picture("map", "The battlefield", "Cast Hailstorm")
        phone = Phone(browser, url)
        phone.become("ben")
        phone.select("Cast Hailstorm", "All the foes", brings="Corvin casts Hailstorm")
        phone.picture("fight", "Round 1 ·", "Corvin casts Hailstorm")


def preparation(browser):
    party = """
        gm: /campaign start system:earthblood
        ana: /character create name:Wren level:4 template:Tracker stats:bab 4
        ben: /character create name:Torvald level:4 template:Sellsword stats:bab 4
    """
    block = ROOT / "bot/demo/fen-wyrm.txt"
    with served(party) as url:
        phone = Phone(browser, url)
        phone.paste("/gm bestiary paste")
        phone.submit(block.read_text(encoding="utf-8"), brings="Fast healing 2")
        phone.picture("monster", "Fast healing 2")
    forecast = f"""
        gm: /gm bestiary paste
        gm: submit text:{block}
        gm: /gm forecast foes:Fen Wyrm
    """
    with served(party + forecast) as url:
        phone = Phone(browser, url)
        phone.sees("Party wins")
        phone.picture("forecast", "Party wins")


def main():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("Install Chromium, or put its path in CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        fight(browser)
        preparation(browser)
        for game in ("king", "earthblood"):
            solo(browser, game)


if __name__ == "__main__":
    main()
