"""A stand-in for cloudflared, on loopback. It ends TLS as Cloudflare does, and passes the bytes on."""

import argparse
import asyncio
import json
import os
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from ui.web.phones.certificate import tls_for


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


async def serve(origin, metrics):
    async def guest(reader, writer):
        from_table, to_table = await asyncio.open_connection("127.0.0.1", origin.port)
        await asyncio.gather(pipe(reader, to_table), pipe(from_table, writer))

    async def quicktunnel(reader, writer):
        found = b"GET /quicktunnel " in await reader.readuntil(b"\r\n\r\n")
        body = json.dumps({"hostname": f"table.test:{edge.sockets[0].getsockname()[1]}"} if found else {})
        writer.write(f"HTTP/1.0 200 OK\r\n\r\n{body}".encode())
        writer.close()

    edge = await asyncio.start_server(guest, "127.0.0.1", 0, ssl=tls_for(["127.0.0.1"]))
    await (await asyncio.start_server(quicktunnel, *metrics.split(":"))).serve_forever()


if __name__ == "__main__":
    if trouble := os.environ.get("STAND_IN_FAILS"):
        sys.exit(trouble)
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--url", type=urlsplit, required=True)
    flags = parser.parse_args()
    asyncio.run(serve(flags.url, flags.metrics))
