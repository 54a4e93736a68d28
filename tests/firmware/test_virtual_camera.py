"""The virtual table's film, past the real watcher."""

from dataclasses import replace
from random import Random

from tableside_firmware.sim.virtual.camera import VirtualCamera
from tableside_firmware.sim.virtual.scene import Scene
from tableside_vision.read.table import TableWatcher
from tests.vision.throw_scene import words


def test_every_throw_is_sure_even_if_it_falls_as_or_where_the_last_did(tmp_path, mocker):
    mocker.patch("time.sleep")
    scene, rng = Scene("necromunda"), Random(0)
    scene.write(file := tmp_path / "scene")
    camera, watcher = VirtualCamera(file), TableWatcher(layouts=[])

    def said():
        shots = (camera.capture() for _ in range(30))
        return [it for shot in shots for it in words(watcher.watch(shot.frame, shot.seconds))]

    assert said() == []
    for number, count in enumerate((6, 6, 6, 1, 1, 1, 6, 6), 1):
        dice = [(4, "white")] if count == 1 else [(rng.randint(1, 6), "white") for _ in range(count)]
        replace(scene, dice=tuple(dice), throws=number, rolling=True).write(file)
        assert [it for it in said() if it != "cleared"] == [sorted(dice)]
