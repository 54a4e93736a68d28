"""The files in the home folder that the box writes while it runs."""

from dataclasses import dataclass, field

from tableside_firmware.storage.pairing import Pairing
from tableside_firmware.storage.results import Results
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.settings import SettingsFile


@dataclass
class HomeFiles:
    settings: SettingsFile
    saves: SaveFolder | None = None
    results: Results | None = None
    pairing: Pairing = field(default_factory=Pairing)

    @property
    def unsaved(self) -> str:
        """A few words, if anything that has been shown as done is not on the disk."""
        files = (self.results, self.settings, self.pairing)
        briefs = (self.saves.unsaved if self.saves else "", *(it.unsaved.brief for it in files if it))
        return next(filter(None, briefs), "")

    def catch_up(self) -> None:
        """Write whatever is still to be written."""
        for file in (self.saves, self.results, self.settings, self.pairing):
            if file:
                file.catch_up()
