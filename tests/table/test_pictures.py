"""Tokens' pictures and emblems, the map's picture in tiles, and pruning."""

import struct
import zlib
from contextlib import closing
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bloodied import starter
from bloodied.campaign.builder.draft import Draft
from bloodied.campaign.builder.store import Drafts
from bloodied.campaign.database import Database, back_up, location
from bloodied.campaign.pictures import Portraits
from bloodied.formats.encounter import load_encounter
from bloodied.formats.pictures import MAX_PORTRAIT_MEGABYTES
from bloodied.model.creature import Creature, Item
from bloodied.table.room import Room
from bloodied.table.views.emblems import emblem
from tests.staging import encounter_of
from tests.table.builder.building import Building

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def saved(image, kind="PNG", **how):
    image.save(file := BytesIO(), kind, **how)
    return file.getvalue()


RED = saved(Image.new("RGB", (40, 30), "red"))


def claiming(width, height):
    """A PNG whose header gives a size that its few bytes do not have."""
    header = b"IHDR" + struct.pack(">II", width, height) + RED[24:29]
    return RED[:12] + header + struct.pack(">I", zlib.crc32(header)) + RED[33:]


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def upload(client, who, content=RED, **more):
    return client.post("/private/uploads/portraits", params={"who": who}, content=content, **more)


def shown(client, seat, who):
    reply = client.get(f"/private/portraits/{seat.creature(who)['portrait']}")
    assert reply.headers["content-type"] == "image/webp"
    return Image.open(BytesIO(reply.content))


def test_a_picture_goes_to_every_seat_and_to_each_creature_of_that_name_in_any_fight(table, client):
    gm = table.put(load_encounter(starter.DEMONSTRATION))
    player = table.player("Isk")
    upload(client, "deckhand 2").raise_for_status()
    assert shown(client, gm, "Deckhand 1").size == (256, 256)
    assert player.creature("Deckhand 3")["portrait"] == gm.creature("Deckhand 1")["portrait"]
    assert not gm.creature("Captain")["portrait"]
    table.put(load_encounter(starter.DEMONSTRATION))
    assert (digest := gm.creature("Deckhand 1")["portrait"])
    client.delete("/private/portraits", params={"who": "Deckhand 1"})
    assert not gm.creature("Deckhand 2")["portrait"]
    assert client.get(f"/private/portraits/{digest}").status_code == 404


def test_a_player_changes_only_the_picture_of_their_own_hero(table, client):
    gm = table.begin("ABx")
    token = bearing(table.player().say("claim", who="A")["token"])
    assert [upload(client, who, headers=token).status_code for who in "ABx"] == [200, 409, 409]
    assert upload(client, "B", headers=bearing(table.room.seats.screen.token)).status_code == 409
    assert [bool(gm.creature(who)["portrait"]) for who in "ABx"] == [True, False, False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a PNG"),
        (SVG, "not a PNG"),
        (RED[:60], "damaged or cut short"),
        (claiming(8000, 8000), "limit of 50 million pixels"),
        (claiming(60_000, 60_000), "limit of 50 million pixels"),
        (RED + bytes(MAX_PORTRAIT_MEGABYTES * 2**20), "limit of 16 MB"),
    ],
    ids=["empty", "svg", "cut short", "large", "vast", "heavy"],
)
def test_what_is_no_picture_or_too_large_is_refused_and_the_old_one_stays(
    table, client, content, cause
):
    gm = table.begin("Ax")
    upload(client, "A")
    before = gm.creature("A")["portrait"]
    assert cause in upload(client, "A", content).json()["error"]
    assert gm.creature("A")["portrait"] == before != ""


def test_a_maps_picture_is_refused_by_its_pixels_too(client):
    number = client.post("/private/encounters", json={}).json()["id"]
    path = f"/private/uploads/encounters/{number}/picture?width=4&height=4"
    assert "178 million" in client.post(path, content=claiming(14_000, 14_000)).json()["error"]
    assert "must be a PNG" in client.post(path, content=SVG).json()["error"]


@pytest.mark.parametrize(
    ("mode", "kind", "grey"),
    [
        ("CMYK", "JPEG", (0, 0, 0, 127)),
        ("I;16", "PNG", 2**15),
        ("L", "GIF", 128),
        ("LA", "PNG", (128, 255)),
    ],
)
def test_a_picture_keeps_its_colours_however_it_was_saved(table, client, mode, kind, grey):
    gm = table.begin("Ax")
    upload(client, "A", saved(Image.new(mode, (9, 9), grey), kind)).raise_for_status()
    assert shown(client, gm, "A").getpixel((99, 99))[:3] == pytest.approx((128,) * 3, abs=4)


def test_a_photograph_is_turned_upright_and_keeps_nothing_but_its_pixels(table, client):
    gm, photograph, notes = table.begin("Ax"), Image.new("L", (64, 64)), Image.Exif()
    photograph.paste(255, (0, 0, 32, 64))
    notes.update({0x0112: 6, 0x010E: "taken at home"})  # its left side is its top
    upload(client, "A", saved(photograph, "JPEG", exif=notes) + SVG)
    image = shown(client, gm, "A")
    assert not image.getexif()
    assert [image.convert("L").getpixel((200, y)) > 128 for y in (20, 230)] == [True, False]


def test_a_picture_goes_with_a_backup_and_with_its_campaign(table, client, tmp_path):
    client.post("/private/campaigns", json={"name": "Ours"})
    client.post("/private/campaign/enlist?name=Ours", json={"heroes": ["Quill"]})
    client.post("/private/fights", json={"starter": "lock-gate", "campaign": "Ours"})
    for who in ("Quill", "Nipper 1"):
        upload(client, who)
    digest = table.room.portraits.of("Quill")
    table.put(load_encounter(starter.DEMONSTRATION))
    upload(client, "Captain")
    back_up(location(), tmp_path / "copy.db")
    with closing(Database(tmp_path / "copy.db")) as copy:
        assert Portraits(copy).of("Captain") == digest
    export = client.get("/private/campaign/export?name=Ours").text
    for who in ("Quill", "Nipper", "Captain"):
        table.room.portraits.keep(who, b"")
    client.post("/private/uploads/campaign?name=Moved", content=export).raise_for_status()
    table.room.portraits.refresh()
    kept = [table.room.portraits.of(who) for who in ("Quill", "Nipper 4", "Captain")]
    assert kept == [digest, digest, ""]


def test_a_creature_that_is_renamed_keeps_its_picture(table, client):
    table.room.portraits.keep("Quill", RED)
    client.post("/private/campaigns", json={"name": "Ours"})
    client.post("/private/campaign/enlist?name=Ours", json={"heroes": ["Quill"]})
    edit = {"hero": "Quill", "fields": {"name": "Inkhorn"}}
    client.post("/private/campaign/edit?name=Ours", json=edit).raise_for_status()
    draft = Building(client)
    draft.edit("change", who=draft.add("Quill"), values={"name": "Nib"})
    form = client.get("/private/creature?name=Quill").json()
    edit = {
        "fields": form["fields"] | {"name": "Blot"},
        "cards": [x["text"] for x in form["cards"]],
    }
    client.put("/private/creature?name=Quill", json=edit).raise_for_status()
    table.room.portraits.refresh()
    names = ("Quill", "Inkhorn", "Nib", "Blot")
    assert {table.room.portraits.content(table.room.portraits.of(x)) for x in names} == {RED}


def test_pictures_that_nothing_uses_are_pruned_when_the_table_opens():
    with closing(Database(location())) as database:
        room, drafts = Room(database), Drafts(database)
        used, unused = drafts.attach(RED), drafts.attach(RED + b"more")
        cast = [{"name": "Zoë 1", "side": "heroes"}]
        drafts.discard(drafts.create(Draft({"name": "Cave", "combatants": cast}, picture=used)))
        for who in ("Zoë", "Nobody at all"):
            room.portraits.keep(who, RED)
        portraits = Room(database).portraits
        assert (drafts.attachment(used), drafts.attachment(unused)) == (RED, b"")
        assert [bool(portraits.of(who)) for who in ("Zoë", "Nobody at all")] == [True, False]


def test_a_tile_has_only_what_has_been_seen_and_never_tells_where_the_map_ends(table, client):
    picture = saved(Image.new("RGB", (200, 10), "white"))
    table.put(replace(encounter_of(f"A{'.' * 16}#.x"), picture=picture))
    token = bearing(table.room.seats.screen.token)

    def lit(across, down):
        reply = client.get(f"/private/picture/{across}/{down}", headers=token)
        tile = Image.open(BytesIO(reply.content)).convert("L")
        assert tile.size == (160, 160)
        return [x for x in range(16) if tile.getpixel((10 * x + 5, 5)) > 128]

    assert [lit(0, 0), lit(1, 0), lit(2, 0), lit(0, 1)] == [[*range(16)], [0, 1], [], []]


@pytest.mark.parametrize("path", starter.FIGHTS, ids=lambda path: path.stem)
def test_a_starter_fight_has_a_picture_of_its_maps_shape(path):
    encounter = load_encounter(path)
    width, height = Image.open(BytesIO(encounter.picture)).size
    assert width * encounter.board.height == height * encounter.board.width


@pytest.mark.parametrize(
    ("facts", "icon"),
    [
        ({"kind": "hero", "role": "leader", "tags": frozenset({"dwarf", "bard"})}, "lyre"),
        ({"kind": "hero", "role": "Striker", "holding": (Item("bow", range=(9, 9)),)}, "high-shot"),
        ({"kind": "hero", "role": "defender", "tags": frozenset({"undead"})}, "checked-shield"),
        ({"role": "brute", "tags": frozenset({"undead", "beast"})}, "death-skull"),
        ({"role": "lurker", "tags": frozenset({"natural", "humanoid"})}, "hooded-figure"),
        ({}, "broadsword"),
    ],
)
def test_an_emblem_is_a_heros_class_or_a_monsters_kind_and_else_its_role(facts, icon):
    assert emblem(Creature("Someone", 9, {}, **facts)) == f"gi:{icon}"
