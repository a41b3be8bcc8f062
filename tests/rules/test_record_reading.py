import pickle

import pytest

from napoleon.rules.records import MAX_RECORD_BYTES, RecordError, read_record

HEAD = "Variant: der-kleine-napoleon\nDeal: 12196\n\n"
MOVES = "t7-f2 t2-f3 r2-f3 undo r2-f3 r1-t7"
CLEAN = f"{HEAD}{MOVES}\n"
TYPESET = "Variant: Der\xa0kleine Napoleon\nPlayer: Zoë\nDeal: 12196\n" + MOVES.replace("-", "\u2013")

AS_PEOPLE_WRITE = {
    "upper case": CLEAN.upper(),
    "display name": CLEAN.replace("der-kleine-napoleon", "Der kleine Napoleon"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "Unicode line ends": CLEAN.replace("\n", "\u2028"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\t\n"),
    "no blank line": CLEAN.replace("\n\n", "\n").strip(),
    "title": "Napoleon: my best game\nt7-f2 is the key!\n=====\n" + CLEAN,
    "headers swapped": f"deal : #12,196\nvariant:der_kleine_napoleon\n{MOVES}",
    "further headers": f"Player: t1-t2\n{HEAD}Date: 25/12/2026 10:30\n{MOVES}\nResult: lost on time",
    "comments": f"; Deal: 5\n{HEAD.replace('196', '196 ; easy')}; t1-t2\n{MOVES} ; or t3-f1: no",
    "commas": HEAD + MOVES.replace(" ", ",") + ".",
    "move numbers": HEAD + "1. t7-f2 2.t2-f3, 3) r2-f3\n4: undo\n5\tr2-f3 (6) r1-t7",
    "moves header": f"{HEAD}Moves: 5\nMoves: {MOVES}",
    "spaced dashes": HEAD + MOVES.replace("-", " \u2014 "),
    "arrows": HEAD + MOVES.replace("-", "->"),
    "non-breaking hyphens": CLEAN.replace("-", "\u2011"),
    "Word's hyphens": CLEAN.replace("-", "\x1e"),
    "invisible marks": "\ufeff" + CLEAN.replace(" ", "\u200b\u202f"),
    "full width": CLEAN.replace(":", "\uff1a").replace("7", "\uff17"),
    "wrapped at a dash": HEAD + MOVES.replace("t2-", "t2-\n"),
    "quoted in mail": "On Friday, Kim wrote:\n" + CLEAN.replace("\n", "\n> > ") + "\n-- \nSent from my phone",
    "fenced in chat": f"look\n```text\n{CLEAN}```",
    "markdown": "**Variant:** der-kleine-napoleon\n**Deal**: `12196`\n- " + MOVES.replace(" ", "\n- "),
    "markdown headings": "# " + CLEAN.replace("Deal", "## Deal"),
    "italics": f"{HEAD}_{MOVES}_",
    "other quotes": f"{HEAD}\xab{MOVES.replace(' undo ', chr(0xBB) + ' undo ' + chr(0x201E))}\u201c",
    "tight bullets": HEAD + "\u2022" + MOVES.replace(" ", "\n\xb7"),
    "a rule between moves": HEAD + MOVES.replace(" undo", "\n--\nundo") + " ; the end",
    "a note that begins with a move": f"{HEAD}Note: t7-f2 is the key\n{MOVES}",
    "a result in another language": f"{CLEAN}Result: Échec",
    "garbled only beside the game": f"Zoë’s\nPlayer: Zoë\n{CLEAN}; très – bien".encode().decode("cp1252"),
    "DOS end mark": CLEAN + "\x1a",
    "padded by a crash": TYPESET.encode() + bytes(512),
    "PySolFC's number": CLEAN.replace("12196", "#ms12196"),
    "PySolFC's name and number": f"Der kleine Napoleon #ms12196\n{MOVES}",
    "PySolFC's window": f"Game #3\nPlayer: Kim\nPySolFC - Der kleine Napoleon - #12196\n{MOVES}",
    "a title like PySolFC's": f"Napoleon #1\n{CLEAN}",
    **{
        encoding: TYPESET.encode(encoding)
        for encoding in (
            *("utf-8", "utf-8-sig", "cp1252"),
            *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
        )
    },
}


@pytest.mark.parametrize("text", AS_PEOPLE_WRITE.values(), ids=AS_PEOPLE_WRITE)
def test_reads_like_the_clean_record(text):
    record, clean = read_record(text), read_record(CLEAN)
    assert (record.variant, record.deal, record.events) == (clean.variant, clean.deal, clean.events)


def test_a_bold_header_gives_its_bare_value():
    record = read_record(f"**Player:** Kim\nClub: **stars**\n{CLEAN}")
    assert record.headers == {"player": "Kim", "club": "**stars**"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["MUÑOZ", "Ðóra", "JOÃO SIMÕES", "BENOÎT CRÊPE", "Zoë"])
def test_a_name_keeps_its_letters(name, encoding):
    record = read_record(f"Player: {name}\nAÑO: 2026\n{CLEAN}".encode(encoding))
    assert record.headers == {"player": name, "año": "2026"}


def test_the_clean_record():
    record = read_record(CLEAN)
    assert (record.variant.id, record.deal) == ("der-kleine-napoleon", 12196)
    assert (record.game.status, record.game.position.home, record.game.moves) == ("playing", 7, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_curly_apostrophe_in_a_name(encoding):
    record = read_record("Variant: Napoleon\u2019s Square\nDeal: 1\nstock-waste".encode(encoding))
    assert (record.variant.id, record.game.moves) == ("napoleons-square", 1)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("hello", 1, "variant is missing"),
        ("\nVariant: master", 2, "deal is missing"),
        ("Variant: bonapart\nDeal: 1", 1, "did you mean bonaparte?"),
        ("Variant: master\r\nDeal: 0", 2, "not a deal number"),
        ("Variant: master\nDeal: 1e20", 2, "not a deal number"),
        ("Variant: master\nDeal: #ms32000", 2, "another shuffle"),
        ("Variant: master\nDeal: 1\nDeal: 2", 3, "differs from the one on line 2"),
        (f"{MOVES}\n{HEAD}", 1, "must come before the moves"),
        (CLEAN + CLEAN, 5, "second record"),
        (f"{HEAD}t7-f2\n\n; note\nt2-\nf3 t1-f1", 8, "move 3, t1-f1, is not allowed: the foundations build"),
        (f"{HEAD}t7-f2\nt9-f1", 5, "no pile t9"),
        (f"{HEAD}undo", 4, "no move to take back"),
        (f"{HEAD}t7-f2\nbanana", 5, "'banana' is not a move"),
        (f"{HEAD}t7-f2 2", 4, "'2' is not a move"),
        (f"{HEAD}t7-f2t2-f3", 4, "is not a move"),
        (f"{HEAD}t7-f2 \x1b[2J", 4, r"'\x1b[2j' is not a move"),
        (f"{HEAD}t7-f2; t2-f3; r2-f3", 4, "separate moves with spaces or commas"),
        (f"{HEAD}Opening: t7-f2 t2-f3", 4, "holds moves"),
        (f"{HEAD}Opening: t7-f2 ; good", 4, "holds moves"),
        (f"{HEAD}Opening: t7-f2 t2-f3 r2f3", 4, "holds moves"),
        (f"{HEAD}t7-f2\n--\nt2-f3 r2-f3 r1t7", 6, "'r1t7' is not a move"),
        (f"{CLEAN}--\nResult: won", 6, "says won"),
        (f"{CLEAN}Result: Won!", 5, "says won, but after 5 moves the game is still on"),
        (b"{\\rtf1 Variant: master}", None, "plain text"),
        (TYPESET.encode("utf-16-le") + bytes(4096), None, "zeros or control characters"),
        (TYPESET.encode("mac-roman"), 1, "'DerÊkleine' looks garbled"),
        (CLEAN.encode("utf-8-sig").decode("cp1252"), 1, "looks garbled"),
        (f"{HEAD}t7–f2".encode().decode("cp1252"), 4, "'t7â€“f2' looks garbled by a wrong encoding"),
        (f"{CLEAN}Result:\xa0resigned".encode().decode("cp1252"), 5, "looks garbled"),
        (f"{HEAD}t7-f2 très", 4, "'très' is not a move"),
        ("Master #ms32000", 1, "another shuffle"),
        ("Master #1\nMaster #2", 2, "second record"),
        *((pickle.dumps("PySolFC", protocol), None, "saved by PySolFC") for protocol in range(1, 6)),
    ],
)
def test_a_wrong_record_names_its_line_and_cause(text, line, cause):
    with pytest.raises(RecordError) as refusal:
        read_record(text)
    assert refusal.value.line == line
    assert cause in str(refusal.value)


def test_the_size_limit_counts_bytes():
    padding = MAX_RECORD_BYTES - len(CLEAN) - 1
    assert read_record(f"{CLEAN};{'x' * padding}").game.moves == 5
    for text in (f"{CLEAN};{'é' * padding}", b" " * (MAX_RECORD_BYTES + 1)):
        with pytest.raises(RecordError, match="1 MB"):
            read_record(text)
