"""`bloodied serve`: the table, in the browser."""

from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput

USUAL_PORT = 4040

_FILE = "An encounter file to play. If its last fight was left unfinished, that goes on."
_LAN = "Let players join from the same network, by a QR code."
_PUBLIC = "Let players join from anywhere, through a proxy or tunnel that has this address."
_ALONE = "Play the file's party against bots, seeing only what a player would."
_PORT = "The port to listen on; 0 takes any that is free."


def serve(
    file: Annotated[Path | None, typer.Argument(help=_FILE, metavar="[FILE]")] = None,
    port: Annotated[int, typer.Option(help=_PORT, min=0, max=65535, metavar="N")] = USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help=_LAN)] = False,
    public_url: Annotated[str | None, typer.Option(help=_PUBLIC, metavar="URL")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    new: Annotated[bool, typer.Option("--new", help="Begin the file's fight afresh.")] = False,
    alone: Annotated[bool, typer.Option("--alone", help=_ALONE)] = False,
    seed: Annotated[
        int | None, typer.Option(help="Seed the dice of a new fight.", metavar="N")
    ] = None,
) -> None:
    """Run fights in the browser, on the GM's screen and the players' phones."""
    from bloodied.cli.encounters import open_encounter
    from bloodied.table.server import Server

    if alone and not file:
        raise BadInput(
            "--alone needs an encounter file. The start page has Play alone for the rest."
        )
    encounter = open_encounter(file, picture=True) if file else None
    with Server(port, lan, public_url) as server:
        resumed = None
        if encounter:
            resumed = server.sit_down_to(encounter, seed, afresh=new, alone=alone)
        else:
            server.take_up_last_fight()
        print(f"The GM's screen: {server.gm_link}")
        if lan or public_url:
            print(f"The players' invitation: {server.invitation_link}", flush=True)
            server.print_qr_code()
            for link in server.other_invitation_links:
                print(f"If phones are on another of this computer's networks: {link}")
        if resumed:
            print(plain(f"Going on with fight {resumed}. --new begins it afresh."))
        print("Every answer is saved. Ctrl-C stops the table.", flush=True)
        server.run(open_browser=not no_browser)
