from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from napoleon.rules import VARIANTS, deal
from napoleon.rules.game import Collect, Ended, Hinted, Play, Undo, decide, fold, new_game
from napoleon.rules.records import RecordError, read_record, write_record
from napoleon.solver import solve

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

RECORD = (
    b"Variant: der-kleine-napoleon\nDeal: 12196\nResult: resigned\n\nt7-f2 t2-f3 r2-f3 undo r2-f3 r1-t7\n"
)
PIECES = [
    *(
        "Variant: master\n",
        "Deal: 589\n",
        "Result:",
        "won",
        "Hinted: yes",
        "Moves:",
        "t8-f4",
        "undo",
        "stock",
    ),
    *(
        "-",
        "x",
        "0",
        "9" * 5000,
        "1.",
        ";",
        ":",
        ",",
        " ",
        "\n",
        "\r",
        "--",
        ">",
        "```",
        "\0",
        "\ud800",
        "²",
        "ǅ",
    ),
]


def outcome(game):
    return game.position, game.status, game.moves, game.hinted


@settings(seeded, max_examples=150)
@given(
    variant=st.sampled_from(list(VARIANTS.values())),
    number=st.integers(1, 10**20),
    choices=st.lists(st.integers(0, 999), max_size=80),
    ending=st.sampled_from([None, "resigned", "expired"]),
    player=st.text()
    | st.sampled_from(["a\nDeal: 5", "undo", "t1-t2; x", "x\u2028Result: won", "\u00e2\u20ac"]),
)
def test_every_written_record_verifies_to_the_same_result(variant, number, choices, ending, player):
    game, events = new_game(variant, number), []
    for choice in choices:
        if game.outcome:
            break
        if choice % 7 == 1 and game.last:
            caused = decide(game, Undo())
        elif choice % 50 == 2:
            caused = [Hinted("lost")]
        elif choice % 10 == 3 or not game.legal:
            caused = decide(game, Collect())
        else:
            caused = decide(game, Play(game.legal[choice % len(game.legal)]))
        events += caused
        game = fold(game, caused)
    if ending and not game.outcome:
        events.append(Ended(ending))
        game = fold(game, events[-1:])

    record = read_record(write_record(variant, number, events, {"Player": player}).encode())
    assert (record.variant, record.deal) == (variant, number)
    assert outcome(record.game) == outcome(game)


def test_a_win_verifies_and_a_truncated_one_does_not():
    variant = VARIANTS["der-kleine-napoleon"]
    moves = " ".join(solve(deal(variant, 12196), 30).line)
    won = read_record(f"Variant: {variant.id}\nDeal: 12196\n{moves}")
    text = write_record(variant, 12196, won.events)
    assert outcome(read_record(text).game)[1:] == ("won", len(moves.split()), False)
    assert "says won" in refusal(text.rsplit(maxsplit=1)[0])
    assert "the game is over" in refusal(text + "undo")
    assert "says resigned" in refusal(text.replace("won", "resigned"))


def refusal(data):
    try:
        read_record(data)
    except RecordError as error:
        return str(error)
    return None


@st.composite
def damaged(draw):
    data = bytearray(draw(st.sampled_from([RECORD, RECORD.decode().encode("utf-16")])))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 5))] = draw(st.binary(max_size=4))
    return bytes(data)


@settings(seeded, max_examples=800)
@given(
    st.binary()
    | damaged()
    | st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join)
    | st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(PIECES[:2] + pieces))
)
def test_any_input_is_read_or_refused_in_one_printable_line(data):
    message = refusal(data)
    assert message is None or (message.isprintable() and len(message) < 600)
