"""Pictures that people upload: what is refused, and what a token's is made into."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from bloodied.model.errors import BadInput

MAX_PORTRAIT_MEGABYTES = 16
MAX_PORTRAIT_MEGAPIXELS = 50
MAX_MAP_MEGAPIXELS = 178
PORTRAIT_SIDE = 256  # pixels

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


@contextmanager
def opened(content: bytes, megapixels: int) -> Iterator[Image.Image]:
    """Its size is checked from its header, before any of it is decoded."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height > megapixels * 10**6:
            raise Image.DecompressionBombError
        yield image
    except Image.DecompressionBombError:
        raise BadInput(f"That picture is over the limit of {megapixels} million pixels.") from None
    except UnidentifiedImageError:
        raise BadInput("That is not a PNG, JPEG, WebP or GIF picture.") from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("That picture is damaged or cut short. Save it again.") from None


def portrait(content: bytes) -> bytes:
    """A small square WebP, drawn afresh, so that nothing of the file but its pixels is kept."""
    size, saved = (PORTRAIT_SIDE, PORTRAIT_SIDE), BytesIO()
    with opened(content, MAX_PORTRAIT_MEGAPIXELS) as image:
        image.draft(None, size)
        upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
            upright = upright.point(lambda level: level / 256)
        # A face is more often near the top than in the middle.
        square = ImageOps.fit(upright.convert("RGBA"), size, centering=(0.5, 0.2))
    square.save(saved, "WEBP", quality=88)
    return saved.getvalue()


def checked_portrait(content: bytes) -> bytes:
    """One that has come in an export is kept as it is, if it is as `portrait` makes them."""
    with opened(content, MAX_PORTRAIT_MEGAPIXELS) as image:
        is_ours = (image.format, image.size) == ("WEBP", (PORTRAIT_SIDE, PORTRAIT_SIDE))
    return content if is_ours else portrait(content)
