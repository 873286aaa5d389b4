"""A logo is kept inside the project, so it is checked and made small when it is chosen."""

from io import BytesIO
from pathlib import Path

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr

_LARGEST = (900, 300)
"""Pixels. The cover prints it 67 mm wide at most, so more would not show."""


def read_logo(path: Path) -> bytes:
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=("PNG", "JPEG")) as source:
            picture = ImageOps.exif_transpose(source).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        text = tr("{name} cannot be read as a PNG or JPEG picture. Choose another logo.", name=path.name)
        raise UserError(text, setting="logo") from error
    picture.thumbnail(_LARGEST)
    content = BytesIO()
    picture.save(content, "PNG")
    return content.getvalue()
