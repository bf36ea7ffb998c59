"""Store something of every kind, for later releases to open.

    python -m tests.released.make tests/released/NUMBER

Run it for a release that changes a stored format, and never change a folder that it has made.
"""

import json
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from bloodied import Encounter, Fight
from bloodied.campaign.database import Database, location
from bloodied.campaign.homebrew import rulebooks
from bloodied.campaign.library.rewording import reworded
from bloodied.campaign.library.store import open_library
from bloodied.table.app import make_app
from bloodied.table.room import Room
from bloodied.tactics import BOTS
from tests.cli.library.conftest import CARDS, HERON
from tests.released.contents import contents_of
from tests.staging import CISTERN
from tests.table.builder.building import CRYPT, Building
from tests.table.test_editors import THURSDAY
from tests.table.test_whole_day import YSOLDE


def is_ripe(kind, fight_round):
    """In the middle of an action, with the fight under way."""
    return fight_round >= 2 and kind != "turn"


def play(room, to_the_end):
    game, bot = room.game, BOTS["tactical"](1)
    with game.changing():
        while not game.chronicle.over and (
            to_the_end or not is_ripe(type(game.decision).__name__.lower(), game.fight.round)
        ):
            game.chronicle.answer(bot.answer(game.referee), chosen=True)
    room.changed()


def fill(room, client, folder):
    def ask(method, path, **details):
        return client.request(method, f"/private/{path}", **details).raise_for_status()

    for content in HERON, CARDS, CRYPT, YSOLDE:
        ask("POST", "uploads/library", content=content)
    with open_library(write=True) as library:
        heron = library.entry("Iron Heron")
        library.reword(heron, "croak", reworded(heron.cards["croak"], "Hit: 5 damage."))
    ask("PUT", "house-rules", json=THURSDAY)
    with room.campaigns.create("Weir", rulebooks.text_named(THURSDAY["name"])):
        pass
    weir = {"params": {"name": "Weir"}}
    ask("POST", "campaign/enlist", json={"heroes": ["Hesper", "Tobit", "Ysolde"]}, **weir)
    ask("POST", "fights", json={"starter": "lock-gate", "campaign": "Weir"})
    client.portal.call(play, room, True)
    ask("POST", "fights", json={"text": CISTERN.read_text("utf-8")})
    client.portal.call(play, room, False)
    building = Building(client, text=CISTERN.read_text("utf-8"))
    building.add("Iron Heron")
    (folder / "campaign.json").write_text(room.campaigns.export("Weir"), "utf-8")


def main(folder):
    folder.mkdir()
    fight = Fight(Encounter.starter("drowned-belfry"), seed=1)
    while not is_ripe(fight.decision.kind, fight.round):
        fight.answer(fight.suggest())
    (folder / "fight.json").write_text(fight.save(), "utf-8")
    with TemporaryDirectory() as home:
        os.environ["BLOODIED_HOME"] = home
        with closing(Database(location())) as database:
            room = Room(database)
            headers = {"Authorization": f"Bearer {room.seats.gm.token}"}
            with TestClient(make_app(room, {"testserver"}), headers=headers) as client:
                fill(room, client, folder)
            with database.transaction(write=True) as inside:
                inside.execute("UPDATE seats SET token = 'of the ' || role")
        shutil.copy(location(), folder)
        held = json.dumps(contents_of(folder), indent=1, ensure_ascii=False)
        (folder / "contents.json").write_text(held + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
