"""Plays the scripts in this folder through a Throwdown's console and routes.

`python tests/release/recording.py PATH/TO/throwdown` records a release's answers beside them.
"""

import asyncio
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp

HERE = Path(__file__).parent
GAMES = ("rps", "diceless", "classic")
LOADED = ("library-v1.toml", "sheets-v1.toml")


def script(name):
    return (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def recorded(name):
    return json.loads(gzip.decompress((HERE / f"{name}.json.gz").read_bytes()))


def _in(folder):
    return {"cwd": folder, "env": {**os.environ, "THROWDOWN_HOME": folder}, "encoding": "utf-8"}


def console(command, game):
    with tempfile.TemporaryDirectory() as folder:
        for name in LOADED:
            shutil.copy(next(HERE.parent.rglob(name)), folder)
        typed = "\n".join(script(game))
        done = subprocess.run(
            [*command, "console", "--json"], input=typed, capture_output=True, **_in(folder)
        )
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


async def _ask(port, token):
    answers = []
    async with aiohttp.ClientSession(
        f"http://127.0.0.1:{port}", headers={"Authorization": f"Bearer {token}"}
    ) as session:
        for method, what in (line.split(maxsplit=1) for line in script("routes")):
            if what == "/ws":
                async with session.ws_connect(what) as page:
                    answers.append(await page.receive_json())
                continue
            request = session.get(what) if method == "GET" else session.post("/command", data=what)
            async with request as response:
                body = await response.json() if response.content_type == "application/json" else None
                answers.append({"status": response.status, "type": response.content_type, "body": body})
    return answers


def routes(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*command, "console", "--overlay", "--port", "0"], **pipes, **_in(folder)) as served,
    ):
        port = re.search(r":(\d+)/overlay", served.stderr.readline())[1]
        token = json.loads(Path(folder, "overlay", "token.json").read_bytes())["token"]
        answers = asyncio.run(_ask(port, token))
        served.communicate()
    return answers


if __name__ == "__main__":
    release = sys.argv[1:]
    found = {game: console(release, game) for game in GAMES}
    for name, answers in {**found, "routes": routes(release)}.items():
        (HERE / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))
