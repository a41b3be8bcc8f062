"""Schemathesis asks every route of a running node, with real ids and with made-up input."""

import asyncio
import json
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


async def test_every_route_answers_as_its_document_says(node, tmp_path, caplog):
    # Schemathesis begins with a header that is not HTTP, which aiohttp refuses and logs.
    caplog.set_level("CRITICAL", "aiohttp.server")
    caplog.set_level("WARNING")
    player = await node.player()
    game = (await player.new())["id"]
    await player.play(game, "t7-f2")
    await player.command("resign", game)
    await player.new()
    race = (await player.ok("race.new", variant="der-kleine-napoleon", deal="12196"))["race"]["id"]
    ids = {"games": game, "races": race, "players": player.player["id"]}

    document = await node.get("/v1/openapi.json")
    for path, route in document["paths"].items():
        for parameter in next(iter(route.values()))["parameters"]:
            if parameter["name"] == "id":
                parameter["example"] = ids.get(path.split("/")[2], "none")
    (tmp_path / "openapi.json").write_text(json.dumps(document))

    run = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("schemathesis"), "run", "openapi.json", f"--url={node.url}"),
        *(f"--checks={CHECKS}", "--phases=examples,coverage,fuzzing", "--seed=1", "--max-examples=10"),
        *(f"--header=Authorization: Bearer {player.token}", "--request-timeout=60", "--no-color"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
    )
    report = (await run.communicate())[0].decode()
    assert run.returncode == 0, report
    assert f"Tested: {len(document['paths'])}\n" in report, report
