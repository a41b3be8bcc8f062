"""The pictures of link previews. They depend only on a page's kind and variant, so they give nothing away."""

import asyncio
from functools import cache
from io import BytesIO

from aiohttp import web
from PIL import Image, ImageDraw, ImageFont

from napoleon.rules import VARIANTS

_CAPTIONS = {"site": "SOLITAIRE", "game": "SOLITAIRE", "daily": "DAILY DEAL", "race": "RACE"}
_BACKS = {"daily": "#8c2130", "race": "#6b4d0a"}
_SIZE = (1200, 630)
_FELT, _GOLD, _PAPER, _BLUE = "#1a6548", "#edc86f", "#fffdf5", "#2b4a8b"


async def respond(name: str) -> web.Response | None:
    kind, _, variant = name.partition("/")
    if kind not in _CAPTIONS or variant not in VARIANTS:
        return None
    body = await asyncio.to_thread(_draw, kind, variant)
    return web.Response(body=body, content_type="image/png", headers={"Cache-Control": "max-age=86400"})


@cache
def _draw(kind: str, variant: str) -> bytes:
    picture = Image.new("RGB", _SIZE, _FELT)
    draw = ImageDraw.Draw(picture)
    middle = _SIZE[0] // 2
    title = "Napoleon" if kind == "site" else VARIANTS[variant].name
    draw.text((middle, 105), _CAPTIONS[kind], _GOLD, ImageFont.load_default(44), "ms")
    draw.text((middle, 215), title, _PAPER, ImageFont.load_default(96), "ms")
    card = _card_back(_BACKS.get(kind, _BLUE))
    for place in range(-3, 4):
        turned = card.rotate(-6 * place, Image.Resampling.BICUBIC, expand=True).reduce(2)
        x, y = middle + 105 * place, 405 + 5 * place**2
        picture.paste(turned, (x - turned.width // 2, y - turned.height // 2), turned)
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _card_back(colour: str) -> Image.Image:
    """At twice its final size, since Pillow does not smooth the edges of shapes."""
    card = Image.new("RGBA", (400, 560))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, 399, 559), 36, _PAPER, "#12402f", 4)
    draw.rounded_rectangle((24, 24, 375, 535), 20, colour)
    draw.polygon([(200, 170), (280, 280), (200, 390), (120, 280)], outline=_GOLD, width=8)
    return card
