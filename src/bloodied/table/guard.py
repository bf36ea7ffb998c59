"""What every request passes first: its Host, its Origin and its size are checked."""

import base64
import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bloodied.formats.containers.archives import MAX_UNPACKED_MEGABYTES
from bloodied.formats.pictures import MAX_PORTRAIT_MEGABYTES
from bloodied.formats.text import MAX_CAMPAIGN_MEGABYTES, MAX_JSON_MEGABYTES
from bloodied.model.errors import BadInput
from bloodied.narration.printing import STYLE

MAX_UPLOAD_BYTES = MAX_JSON_MEGABYTES * 1024 * 1024
MAX_BODY_BYTES = 1024 * 1024  # of anything but an upload
PUBLIC, PRIVATE = "/api/v1", "/private"
_UPLOADS = (f"{PUBLIC}/uploads", f"{PRIVATE}/uploads")

# A page of cards opened by a script is held to this policy too, and has its style written in.
_PRINTED = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data: blob:;"
    f" style-src 'self' 'sha256-{_PRINTED}';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
# The OpenAPI page starts itself with a script that is written in. It holds nobody's text.
_OPENAPI_HEADERS = _HEADERS | {
    "content-security-policy": "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'"
}


_USUAL_PORTS = {"https": 443, "http": 80}
_HOST_NAME = re.compile(r"[a-z0-9_.:-]+")
_PATH = re.compile(r"[\w/.~%-]*", re.ASCII)


@dataclass(frozen=True, slots=True)
class PublicURL:
    """Where a proxy or a tunnel serves the table, spelt as a browser spells it."""

    host: str
    origin: str
    path: str

    @staticmethod
    def read(typed: str) -> "PublicURL":
        try:
            parts = urlsplit(typed.strip())
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
            usual = _USUAL_PORTS[parts.scheme]
            if parts.username or parts.query or parts.fragment:
                raise ValueError
            if not (_HOST_NAME.fullmatch(host) and _PATH.fullmatch(parts.path)):
                raise ValueError
        except (ValueError, KeyError):
            raise BadInput(
                f'--public-url: "{typed}" is not the address of a site.'
                " Write it as in https://table.example"
            ) from None
        name = f"[{host}]" if ":" in host else host
        origin = f"{parts.scheme}://{name}" + ("" if port in (None, usual) else f":{port}")
        return PublicURL(host, origin, parts.path.rstrip("/"))

    def __str__(self) -> str:
        return self.origin + self.path


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], public: PublicURL | None) -> None:
        self._app, self._hosts, self._public = app, hosts, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_openapi = scope["path"] == f"{PUBLIC}/docs"
                for name, value in (_OPENAPI_HEADERS if is_openapi else _HEADERS).items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        objection = self._objection(scope) if scope["type"] != "lifespan" else None
        if objection is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            code, reason = objection
            await JSONResponse({"error": reason}, code)(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, public = _name_in(host), self._public
        # A proxy may pass the browser's Host on, or put the table's own address there.
        origins = {f"http://{host}"} if name in self._hosts else set()
        if public and (origins or name == public.host):
            origins.add(public.origin)
        if not origins:
            return 400, "The table does not answer to that name. Use the address that it printed."
        if "origin" in headers and headers["origin"].lower() not in origins:
            return 403, "Another site's pages cannot use the table."
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        limit = MAX_UPLOAD_BYTES if scope["path"].startswith(_UPLOADS) else MAX_BODY_BYTES
        if scope["path"].startswith(f"{PRIVATE}/uploads/drops/"):  # it is not held in memory
            limit = MAX_UNPACKED_MEGABYTES * 1024 * 1024
        elif scope["path"] == f"{PRIVATE}/uploads/campaign":
            limit = MAX_CAMPAIGN_MEGABYTES * 1024 * 1024
        elif scope["path"] == f"{PRIVATE}/uploads/portraits":
            limit = MAX_PORTRAIT_MEGABYTES * 1024 * 1024
        if int(headers.get("content-length", 0)) > limit:
            return 413, f"That is over the limit of {limit // 1024**2} MB."
        return None


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
