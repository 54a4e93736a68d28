"""Play mixed with everyday slips. Every step that was shown must still be there to reach."""

from contextlib import ExitStack
from random import Random

import pytest

from tableside_firmware.box.error_screen import ErrorScreen
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import Order, Press
from tableside_firmware.storage.results import Results
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.timeline import Timeline
from tests.firmware.browser import Browser
from tests.firmware.disk import full_disk

SETTINGS = 'box_rolls = "everything"\ndice = { white = 6 }\ncamera_set_up = true\n'


class Evening:
    def __init__(self, site, seed):
        self.site, self.rng, self.disk = site.switch_on(SETTINGS), Random(seed), ExitStack()
        self.full = False
        self.shown = {}
        """For each save: the states of its steps, with those that can be redone, and how many are in play."""

    def run(self, slips):
        acts = {self.play: 8, self.undo: 3, self.redo: 3, self.start: 1, self.resume: 2, self.resign: 1}
        acts |= {self.tap_twice: 1, self.restart: 1, self.fill_or_empty_the_disk: 1}
        with self.disk:
            self.start()
            for act in self.rng.choices(list(acts), list(acts.values()), k=slips):
                act()
        self.full = False
        self.restart()

    @property
    def timeline(self):
        return self.site.box.context.match.timeline

    def feed(self, happened):
        self.site.sees(happened)
        assert not isinstance(self.site.box.context.dialogs[0], ErrorScreen)
        self.note()

    def note(self):
        states = [(step.state, step.resigned) for step in self.timeline.steps]
        line, count = self.shown.get(self.timeline.save_name, ([], 0))
        if states != line[: len(states)]:  # play has gone on, or another way
            assert states[:count] == line[:count]
            line = states
        self.shown[self.timeline.save_name] = line, len(states)
        assert self.site.box.context.files.unsaved or self.on_disk(self.timeline.save_name) == (
            line,
            len(states),
        )

    def on_disk(self, name):
        saved = Timeline.load(SaveFile(self.site.home / "games" / name, read_only=True), GAMES)
        return [(step.state, step.resigned) for step in saved.steps + saved.undone], len(saved.steps)

    def play(self):
        if not self.site.box.context.match.over:
            self.feed(Press(self.rng.choice(["ok", "ok", "down"])))

    def undo(self):
        if (steps := len(self.timeline.steps)) > 1:
            self.feed(self.rng.choice([Press("back"), Order({"undo": self.rng.randrange(steps - 1)})]))

    def redo(self):
        line, count = self.shown[self.timeline.save_name]
        if count < len(line):
            self.feed(Order({"redo": (number := self.rng.randrange(count, len(line)))}))
            assert (len(self.timeline.steps), self.timeline.state) == (number + 1, line[number][0])

    def start(self):
        self.feed(Order({"start": self.rng.choice(["paper-mech", "mecha-squad"]), "build": {}}))

    def resume(self):
        listed = Browser(self.site).get("/api/games").json["games"]
        assert {it["save"] for it in listed} == set(self.shown)
        self.feed(Order({"resume": (name := self.rng.choice(listed)["save"])}))
        assert (self.timeline.save_name, len(self.timeline.steps)) == (name, self.shown[name][1])

    def resign(self):
        self.feed(Order({"resign": True}))

    def tap_twice(self):
        browser, details = (
            Browser(self.site),
            self.rng.choice([{"start": "paper-mech", "build": {}}, {"undo": 0}]),
        )
        request = {"prompt": browser.state["prompt"], "order": details}
        if browser.post("answer", request).status_code == 200:
            self.note()
            assert browser.post("answer", request).status_code == 409

    def fill_or_empty_the_disk(self):
        self.disk.close() if self.full else self.disk.enter_context(full_disk())
        self.full = not self.full

    def restart(self):
        """Not while the screen says that something is unsaved."""
        if self.full and self.site.wait(1).box.context.files.unsaved:
            return
        name, selected = self.timeline.save_name, self.timeline.selected
        self.site.switch_on(None)
        assert (self.timeline.save_name, self.timeline.selected) == (name, selected)
        assert {name: self.on_disk(name) for name in self.shown} == self.shown
        over = {it.name for it in SaveFolder(self.site.home / "games").games(GAMES) if it.over}
        assert {result.save for result in Results(self.site.home).read()} == over
        self.feed(Order({"resume": name}))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))]
)
def test_no_slip_loses_a_step_that_was_shown(site, seed):
    Evening(site, seed).run(slips=80)


@pytest.mark.parametrize(
    "fault", ["storage.save_folder.SaveFolder.catch_up", "storage.results.Results.catch_up"]
)
def test_a_box_that_never_tries_again_is_noticed(site, mocker, fault):
    evening = Evening(site, 0)
    with full_disk():
        evening.start()
        evening.resign()
    mocker.patch(f"tableside_firmware.{fault}")
    with pytest.raises((AssertionError, AttributeError)):
        evening.restart()
