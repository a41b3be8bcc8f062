"""Reviewing a game or a record, and playing on from one. Loaded late, since the SDK is slow to import."""

from napoleon.client import Analysis, NotFound, Replay, Unreachable
from napoleon.terminal import lines, review
from napoleon.terminal.identity import sign_in

from ..arguments import Link
from .running import full_screen, play_game, print_json, show_alone


async def _load(link: Link, *, analysed: bool) -> tuple[Replay, Analysis | None]:
    try:
        async with sign_in(link.server, "onlooker") as client:
            analysis = await client.analysis(link.id) if analysed else None
            return await client.replay(link.id), analysis
    except (NotFound, Unreachable) as error:
        raise type(error)(f"there is no file {link.id!r}, and {error.message}") from None


async def _step_through(
    recording: Replay, analysis: Analysis | None, server: str | None, invite: str | None
) -> bool:
    """Needs a server only if the user chooses a board to play from."""
    chosen = await show_alone(recording, analysis)
    return chosen if isinstance(chosen, bool) else await practise(*chosen, server, invite, plain=False)


async def replay(source: bytes | Link, server: str | None, invite: str | None, plain: bool) -> bool:
    if isinstance(source, Link):
        (recording, _), server = await _load(source, analysed=False), source.server
    else:
        recording = Replay.from_record(source)
    if full_screen(plain):
        return await _step_through(recording, None, server, invite)
    lines.replay(recording)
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
        (recording, analysis), server = await _load(source, analysed=True), source.server
    else:
        recording = Replay.from_record(source)
    assert analysis
    if as_json:
        print_json(analysis)
    elif full_screen(plain):
        return await _step_through(recording, analysis, server, invite)
    else:
        lines.say(lines.replay_title(recording), *review.report(analysis))
        if analysis.line:
            what = f"--game {recording.game}" if recording.game else "FILE"
            lines.say(f"Try it with: napoleon play {what} --from {analysis.last_winnable_seq}")
    return True


async def practise(
    source: Replay | bytes | Link, seq: int | None, server: str | None, invite: str | None, plain: bool
) -> bool:
    if isinstance(source, bytes):
        source = Replay.from_record(source)
    async with sign_in(server, invite=invite) as client:
        recording = await client.replay(source.id) if isinstance(source, Link) else source
        return await play_game(client, await client.practise(recording, seq), plain)
