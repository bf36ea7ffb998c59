"""The map or picture that lies beside an encounter file, found again when only the file is sent."""

import re
from contextlib import closing
from pathlib import PureWindowsPath

from bloodied import starter
from bloodied.campaign.builder.store import Drafts
from bloodied.campaign.database import Database, location
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.store import open_library
from bloodied.formats.contents import Map
from bloodied.model.errors import BadInput

_DIGEST = re.compile(r"-([0-9a-f]{8})\.\w+$")  # ends the name of a picture that was downloaded


def map_name(path: str) -> str:
    """What the library calls the map that was imported from a file."""
    return PureWindowsPath(path.strip()).stem


def picture_digest(path: str, drafts: Drafts) -> str:
    """Empty unless it is a starter fight's, or was downloaded from the builder."""
    if path.strip() in starter.PICTURES:
        return drafts.attach(starter.PICTURES[path.strip()].read_bytes())
    known = _DIGEST.search(path.strip())
    return drafts.digest_from(known[1]) if known else ""


class Companions:
    def map(self, path: str) -> Map:
        with open_library() as library:
            if not library.has(map_name(path), Kind.MAP):
                raise BadInput(f'its map is the file "{path}". Import that first.')
            found = library.entry(map_name(path), Kind.MAP).printed
        assert isinstance(found, Map)
        return found

    def picture(self, path: str) -> bytes:
        with closing(Database(location())) as database:
            drafts = Drafts(database)
            if digest := picture_digest(path, drafts):
                return drafts.attachment(digest)
        raise BadInput(f'its picture is the file "{path}". Open both in the builder to play it.')
