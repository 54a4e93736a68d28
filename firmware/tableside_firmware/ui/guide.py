"""A guided game: each of its lessons comes up once, when it first matters."""

from typing import Any

from tableside_firmware.game import Lesson
from tableside_firmware.game.telling import GUIDE
from tableside_firmware.match.match import Match


class Guide:
    def __init__(self, match: Match[Any]) -> None:
        """Those that came up before the game was put away count as taught."""
        self._match, steps = match, match.timeline.steps
        self._wanted = GUIDE in match.timeline.setup
        rests = (count for count in range(1, len(steps)) if self._wanted and not steps[count].by_box)
        self._taught = {lesson.title for count in rests for lesson in _lessons(match.trial(count))}

    def next_lesson(self) -> Lesson | None:
        for lesson in _lessons(self._match) if self._wanted else ():
            if lesson.title not in self._taught:
                self._taught.add(lesson.title)
                return lesson
        return None


def _lessons(match: Match[Any]) -> list[Lesson]:
    options = [] if match.over else match.prompt.options
    return list(match.game.lessons(match.state_at(), match.since(match.latest)[1], options))
