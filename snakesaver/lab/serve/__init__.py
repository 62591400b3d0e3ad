"""`snakesaver serve`: enter a bot in real games, through Battlesnake's v1 API."""

import os
import signal
import socket
from argparse import Namespace

from snakesaver.arena.bots import find_entrant, is_address
from snakesaver.errors import UserError
from snakesaver.lab.report import require_extra
from snakesaver.lab.serve.thinking import Thinkers
from snakesaver.lab.serve.worker import start_serve_workers


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise UserError(f"cannot listen on {host!r}: no such address") from error
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(f"cannot listen on {host} port {port}: {cause}") from error
    # Connections inherit this. Without it a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def main(args: Namespace) -> int:
    if is_address(args.bot):
        raise UserError("--bot takes a bot's name or a genome file, not another server's address")
    entrant = find_entrant(args.bot)
    require_extra("battlesnake", "starlette", "uvicorn")
    from snakesaver.lab.serve.routes import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Even one job must think outside this process, which has to stay free to answer.
    with start_serve_workers(entrant, args.jobs) as workers:
        server = Server(Thinkers(workers))
        with listen(args.host, args.port) as listener:
            host, port = listener.getsockname()[:2]
            address = f"[{host}]" if ":" in host else host
            print(f"{entrant.name} is playing at http://{address}:{port}", flush=True)
            server.run(listener)
    return 0
