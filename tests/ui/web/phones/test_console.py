"""The real command, with its flags."""

import json
import re
import subprocess

import pytest

from tests.ui.cli.running import THROWDOWN, refusal, throwdown
from tests.ui.web.overlay.serving import PATIENCE_S, fetch

ON_LOOPBACK = ("--phones", "--phones-host", "127.0.0.1", "--phones-port", "0")


def test_a_script_invites_a_player_who_then_plays():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*THROWDOWN, "console", "--json", *ON_LOOPBACK], **pipes) as console:
        console.stdin.write(b"hero Ada 2/2/1\nfoe Ogre 1/1/1\nconflict Ada vs Ogre\ninvite Ada\n")
        console.stdin.flush()
        invited = [json.loads(console.stdout.readline()) for _ in range(4)][-1]
        port, key = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/#(.+)", invited.pop("link")).groups()
        assert fetch(int(port), "/command", {"Authorization": f"Bearer {key}"}, b"lock paper").status == 200
        printed, complaints = console.communicate(b"throw rock\n", PATIENCE_S)
    (thrown,) = map(json.loads, printed.splitlines())
    assert thrown["text"].startswith("Ada throws paper")
    assert key not in f"{invited}{printed}{complaints}"


def test_a_person_at_the_console_is_given_the_code_and_the_link():
    done = throwdown("console", *ON_LOOPBACK, "--public-url", "https://table.test", typed=b"invite gm\n")
    assert re.search(rb"open https://table.test and type the code [A-Z]{4}", done.stderr)
    assert re.search(rb"\nhttps://table.test/#[\w-]{32}", done.stdout)


@pytest.mark.parametrize("command", ["console", "play"])
def test_a_host_that_is_no_address_is_refused(command):
    assert "--public-url" in refusal(throwdown(command, "--phones-host", "my laptop"))
