"""Reviewing a game or a record, and playing on from one. Loaded late, like `sessions`."""

import json

import msgspec

from napoleon.client import Analysis, NotFound, Replay, Unreachable
from napoleon.terminal import lines, review
from napoleon.terminal.identity import sign_in

from ..arguments import Link
from .running import full_screen, show, show_alone


async def _load(link: Link, *, analysed: bool) -> tuple[Replay, Analysis | None]:
    try:
        async with sign_in(link.server, "onlooker") as client:
            analysis = await client.analysis(link.id) if analysed else None
            return await client.replay(link.id), analysis
    except (NotFound, Unreachable) as error:
        raise type(error)(f"there is no file {link.id!r}, and {error.message}") from None


async def _step_through(
    story: Replay, analysis: Analysis | None, server: str | None, invite: str | None
) -> bool:
    """Needs a server only if the user chooses a board to play from."""
    chosen = await show_alone(story, analysis)
    return chosen if isinstance(chosen, bool) else await practise(*chosen, server, invite, plain=False)


async def replay(source: bytes | Link, server: str | None, invite: str | None, plain: bool) -> bool:
    if isinstance(source, Link):
        (story, _), server = await _load(source, analysed=False), source.server
    else:
        story = Replay.from_record(source)
    if full_screen(plain):
        return await _step_through(story, None, server, invite)
    lines.replay(story)
    return True


async def analyse(
    source: bytes | Link,
    analysis: Analysis | None,
    server: str | None,
    invite: str | None,
    as_json: bool,
    plain: bool,
) -> bool:
    """A record comes with its `analysis`, and a game's is asked for."""
    if isinstance(source, Link):
        (story, analysis), server = await _load(source, analysed=True), source.server
    else:
        story = Replay.from_record(source)
    assert analysis
    if as_json:
        print(json.dumps(msgspec.to_builtins(analysis)))
    elif full_screen(plain):
        return await _step_through(story, analysis, server, invite)
    else:
        lines.say(lines.replay_title(story), *review.report(analysis))
        if analysis.line:
            what = f"--game {story.game}" if story.game else "FILE"
            lines.say(f"Try it with: napoleon play {what} --from {analysis.last_winnable_seq}")
    return True


async def practise(
    source: Replay | bytes | Link, seq: int | None, server: str | None, invite: str | None, plain: bool
) -> bool:
    if isinstance(source, bytes):
        source = Replay.from_record(source)
    async with sign_in(server, invite=invite) as client:
        story = await client.replay(source.id) if isinstance(source, Link) else source
        game = await client.practise(story, seq)
        return await (show(client, game) if full_screen(plain) else lines.play(client, game))
