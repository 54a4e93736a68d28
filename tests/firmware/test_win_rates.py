from threading import Semaphore

from tableside_firmware.box import win_rates
from tableside_firmware.games import DEFAULT_GAME


def test_games_are_played_only_while_the_rate_is_asked_for(mocker):
    mocker.patch.object(win_rates, "GAMES", 2 * win_rates.AT_A_TIME)
    played, redrawn = mocker.spy(win_rates, "played_out"), Semaphore(0)
    rates = win_rates.WinRates(redrawn.release)
    for batches in (1, 2):
        assert rates.of(DEFAULT_GAME, {}) is None
        assert redrawn.acquire(timeout=60)
        assert played.call_count == batches * win_rates.AT_A_TIME
    results = [end.result for _, end in played.spy_return_list]
    assert rates.of(DEFAULT_GAME, {}) == results.count("won") / len(results)
