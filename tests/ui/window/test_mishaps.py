"""A campaign's mishaps, as the window tells of them."""

import pytest

from game.store.restoring import Restorable
from tests.ui.window.driving import Window
from ui.host.opening import open_referee
from ui.window import launch
from ui.window.shell.shell import Leaving


@pytest.fixture
def window():
    with Window() as window:
        for line in ("campaign new Saturday", "say One.", "campaign new Friday"):
            window.referee.run(line)
        window.app.step()
        yield window


@pytest.fixture
def damaged(window):
    path = window.referee.campaigns()["Saturday"]
    path.write_bytes(path.read_bytes()[:5000])
    return path


def test_the_notice_of_two_histories_stays_until_it_is_put_away(window):
    window.referee.campaign.path.write_bytes(b"half a download")
    window.command("say Two.")
    window.wait(20, step_s=5)
    assert "Both are kept" in " ".join(node.value for node in window.app.screen.tree.walk())
    window.press("escape")
    assert window.app.at_table


def test_choosing_a_damaged_campaign_offers_its_copy(window, damaged):
    window.press("m")
    window.choose("Campaigns", "Saturday", "Restore")
    assert (window.referee.campaign.name, window.referee.campaign.number) == ("Saturday (restored)", 1)


def test_at_start_up_the_offer_stays_until_a_campaign_is_open(damaged):
    with pytest.raises(Restorable) as damage:
        open_referee(damaged)
    with Window() as fresh:
        keys, run = iter(["escape", "escape", "return"]), fresh.app.run

        def with_keys(each_frame):
            return run(lambda: (fresh.press(next(keys)), each_frame()))

        fresh.app.run = with_keys
        assert launch.offer_to_restore(fresh.app, damage.value) is Leaving.FINISHED
        assert fresh.referee.campaign.name == "Saturday (restored)"
