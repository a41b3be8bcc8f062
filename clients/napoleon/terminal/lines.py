"""Line by line, for pipes, scripts and screen readers: commands come from stdin and events go to stdout."""

import asyncio
import sys
from collections.abc import Iterable

from napoleon.client import Client, Event, Game, NapoleonError, Player, Race, Replay, Standings, Unavailable

from . import words
from .controls import ACTIONS, Controls, read_commands
from .stdin import Stdin

_QUESTIONS = ("board", "legal", "rules", "standings", "help", "quit")


def say(*lines: str) -> None:
    for line in lines:
        print(words.safe(line), flush=True)


def complain(message: str) -> None:
    print(words.safe(message), file=sys.stderr, flush=True)


def title(game: Game) -> str:
    deal = f"deal {game.deal}" if game.deal else game.mode
    practice = " for practice" if game.practice else ""
    return f"game {game.id}: {game.variant}, {deal}, played by {words.name(game.player)}{practice}"


def _introduce(game: Game) -> None:
    say(title(game))
    _show_board(game)


def _show_board(game: Game) -> None:
    if game.veiled:
        say(words.VEILED)
    else:
        say(*str(game.board).splitlines())


def _conclude(game: Game) -> None:
    say(f"{game.status}: {game.home} home, {words.count(game.moves, 'move')}")


def _credited(event: Event, maker: Player | None) -> str:
    return f"{event} by {words.name(maker)}" if maker else str(event)


def show_event(event: Event, maker: Player | None) -> None:
    say(_credited(event, maker))
    if event.kind in ("dealt", "reset") and event.board:
        say(*str(event.board).splitlines())


async def _narrate(game: Game) -> None:
    async for event in game:
        show_event(event, game.maker(event))


async def watch(game: Game) -> None:
    _introduce(game)
    await _narrate(game)
    _conclude(game)


async def play(client: Client, game: Game, source: Stdin | None = None) -> bool:
    """Plays until the game or the input ends. Tells whether every command was carried out."""
    _introduce(game)
    if game.mode == "daily" and (par := (await client.standings(game.variant, game.date, limit=1)).par):
        say(words.par(par))
    source = source or Stdin()
    controls = Controls(game)
    narrating: asyncio.Future[object] = asyncio.ensure_future(_narrate(game))
    accepted = True
    try:
        while (line := await source.line(unless=narrating)) is not None:
            try:
                if not await _run_commands(client, controls, read_commands(line, _QUESTIONS)):
                    break
            except Unavailable:
                raise
            except NapoleonError as error:
                complain(f"line {source.number}: {error.message}")
                accepted = False
        await game.unwatch()
        await narrating
    finally:
        narrating.cancel()
    _conclude(game)
    if game.mode == "daily" and game.over:
        standings(await client.standings(game.variant, game.date))
    return accepted


async def _run_commands(client: Client, controls: Controls, commands: Iterable[str]) -> bool:
    game = controls.game
    controls.look()
    for command in commands:
        if command == "quit":
            return False
        if command == "board":
            _show_board(game)
        elif command == "legal":
            say(" ".join(game.legal) or "There is no legal move.")
        elif command == "rules":
            say(*words.rules((await client.variants())[game.variant]))
        elif command == "help":
            say(f"Type moves such as t3-f1, or: {', '.join(ACTIONS + _QUESTIONS)}.")
        elif command == "standings" and game.race:
            say(*map(words.entry_line, words.by_rank((await client.watch_race(game.race)).state)))
        elif command == "standings":
            standings(await client.standings(game.variant, game.date))
        elif command == "show":
            say(await controls.perform("hint") or "")
            async for _ in controls.follow_hint():
                pass
        elif remark := await controls.perform(command):
            say(remark)
        elif game.status == "blocked":
            say(f"No legal move is left: undo, {'rewind, ' * (game.mode == 'casual')}or resign.")
    return True


def standings(daily: Standings, page: int = 1) -> None:
    say(f"daily {daily.variant}, {daily.date}: {daily.total} finished, {len(daily.playing)} playing")
    if daily.standings:
        say(*(words.entry_line(entry, daily.par) for entry in daily.standings), words.POINTS)
    if (pages := words.page_count(daily.total)) > 1 or page > 1:
        say(f"page {page} of {pages}; `napoleon daily --page N` shows another")
    if daily.par:
        say(words.par(daily.par))
    if daily.line:
        say(f"A win of deal {daily.deal}: {' '.join(daily.line)}")
    if daily.you:
        say(f"you: {words.attempt(daily.you)}", *words.unranked(daily.you, daily.variant, daily.date))


def replay_title(recording: Replay) -> str:
    player = f", played by {recording.player}" if recording.player else ""
    return f"{recording.variant.id}, deal {recording.deal or 'not yet public'}{player}"


def replay(recording: Replay) -> None:
    say(replay_title(recording))
    say(*str(recording.events[0].board).splitlines())
    say(*(_credited(event, recording.maker(event)) for event in recording.events[1:]))
    if len(recording.events) > 1:
        say(*str(recording.events[-1].board).splitlines())


async def list_variants(client: Client) -> None:
    say(*(f"{variant.id}: {variant.name}" for variant in (await client.variants()).values()))


async def list_dailies(client: Client) -> None:
    today = await client.today()
    for daily in words.featured_first(today):
        par = f"; par {daily.par}" if daily.par else ""
        news = f"{daily.total} finished; you: {words.attempt(daily.you)}{par}"
        say(
            f"{daily.variant}, {today.date}: {news}{' (deal of the day)' * (daily.variant == today.featured)}"
        )


async def list_games(client: Client) -> None:
    games = await client.games()
    say(*(f"{g.id}: {g.variant}, {g.mode}, {words.name(g.player)}, {g.home} home" for g in games))
    if not games:
        say("Nobody is playing now.")


async def list_races(client: Client, status: str = "open", club: str | None = None) -> None:
    if status != "mine":
        races = await client.races(status=status, club=club)
    else:
        races = tuple(r for r in await client.own_races() if club in (None, r.club)) if client.player else ()
    for race in races:
        when = f", {words.race_time(race)}" if race.starts_at else ""
        say(f"{race.id}: {race.variant}, {words.count(race.total, 'entrant')}{when}")
    if not races:
        none = "You have entered no coming race" if status == "mine" else f"No race is {status}"
        say(f"{none}. Open one with `napoleon race VARIANT`.")


async def _report(race: Race) -> None:
    status, starts_at, seen = "", race.state.starts_at, set[tuple[object, ...]]()
    async for state in race:
        if state.status == "open" and state.starts_at and state.starts_at != starts_at:
            say(f"It now starts {words.local_time(starts_at := state.starts_at)}.")
        if state.status != status:
            status = state.status
            say(f"race {'abandoned' if state.abandoned else status}")
        now = {(e.player.id, e.home, e.status): e for e in words.by_rank(state)}
        say(*(words.entry_line(e) for key, e in now.items() if key not in seen or status == "finished"))
        seen = set(now)
        if status == "finished" and len(state.entrants) < state.total:
            say(f"These are {len(state.entrants)} of {state.total} entrants; --csv prints them all.")
        if status == "finished" and state.score:
            say(words.running_score(state))


async def race(client: Client, race: Race) -> bool:
    """Reports a race, and plays in it if the user has entered."""
    chosen = ", on a deal that its maker chose" if race.state.chosen_deal else ""
    way_in = words.stakes(race.state) if race.state.rated else f"join with `napoleon race {race.url}`"
    say(f"race {race.id}: {race.state.variant}{chosen}; {way_in}")
    if race.state.status == "open" and race.state.starts_at:
        say(f"It starts {words.local_time(race.state.starts_at)}.")
    reporting = asyncio.ensure_future(_report(race))
    try:
        accepted = True
        if race.state.entry(client.player) and race.state.status != "finished":
            source = Stdin()
            if not await _await_start(client, race, source):
                return True
            game = await race.game()
            accepted = await play(client, game, source)
            if not game.over:
                return accepted
        await reporting
        if race.state.rated:
            say(words.stakes(race.state))
        return accepted
    finally:
        reporting.cancel()


async def _remove(race: Race, named: str) -> None:
    rivals = (entry.player for entry in race.state.entrants if entry.player.id != race.state.host)
    if rival := next((p for p in rivals if named.casefold() in (p.id, p.name.casefold())), None):
        await race.remove(rival.id)
    else:
        complain(f"no rival is called {named}")


async def _await_start(client: Client, race: Race, source: Stdin) -> bool:
    """Lets the host start the race. False if the host's input ends first."""
    me = client.player.id if client.player else None
    await race.until(lambda state: state.status != "open" or (state.host == me and not state.scheduled))
    begun: asyncio.Future[object] = asyncio.ensure_future(race.until(lambda state: state.status != "open"))
    try:
        if race.state.status == "open":
            say("Type start to begin as soon as a rival has joined.")
        while race.state.status == "open" and (line := await source.line(unless=begun)) is not None:
            if line.strip().lower() == "start":
                await race.until(lambda state: len(state.entrants) > 1)
                await race.start()
            elif line.lower().startswith("remove "):
                await _remove(race, line.split(maxsplit=1)[-1].strip())
            elif line.strip():
                complain(f"line {source.number}: the race has not begun; type start, or remove NAME")
    finally:
        begun.cancel()
    return race.state.status != "open"
