"""What a host reads at the start, and on a system that cannot serve."""

import io
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import segno

from napoleon.hosting.greeting import greeting
from napoleon.server.settings import Settings
from tests.support.servers import clean_environment

EVERYWHERE = [("0.0.0.0", 8080)]


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    hosts = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.7"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=host)] for name, host in hosts.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in hosts})


def said(addresses, output=Terminal, encoding="utf-8", **settings):
    return greeting(Settings(**settings), addresses, output(io.BytesIO(), encoding))


def dark_squares(text):
    """Of a QR code drawn two rows to a line, less its border."""
    lines = [line[8:-4] for line in text.splitlines() if line.startswith("\x1b[97;40m")]
    rows = [[int(char not in light) for char in line[2:-2]] for line in lines for light in ("█▀", "█▄")]
    return rows[2 : 2 + len(rows[0])]


def test_a_local_server_names_its_zone_and_folder(tmp_path):
    assert said(
        [("127.0.0.1", 81)], data_dir=tmp_path, timezone="Europe/Paris", max_memory=2**29
    ).splitlines() == [
        "Napoleon is serving at http://127.0.0.1:81",
        "Time zone: Europe/Paris",
        f"Data folder: {tmp_path}",
        "Memory ceiling: 512 MB",
        "To use the host's page, /host, take a name and run: napoleon admin moderator NAME",
    ]


@pytest.mark.parametrize(
    ("public_url", "links"),
    [
        (None, ["http://192.168.1.7:8080", "http://172.17.0.1:8080"]),
        ("https://a.example/b/", ["https://a.example/b"]),
    ],
)
def test_a_phone_gets_a_link_with_the_invite_code_and_its_qr_code(public_url, links):
    text = said(EVERYWHERE, invite="élan & co", public_url=public_url)
    links = [f"{link}/?invite=%C3%A9lan%20%26%20co" for link in links]
    assert [line.split(": ")[1] for line in text.splitlines()[1:] if "://" in line] == links
    assert dark_squares(text) == [list(row) for row in segno.make_qr(links[0]).matrix]


def test_a_log_gets_no_secret_and_nothing_that_it_cannot_encode():
    text = said(EVERYWHERE, io.TextIOWrapper, "ascii", invite="sesame", redis_url="redis://:sesame@db:7000")
    assert "Redis at db:7000" in text and "http://192.168.1.7:8080" in text
    assert "sesame" not in text and text.isascii()


@pytest.mark.parametrize("command", [["serve"], ["admin", "players"]])
def test_windows_gets_one_line_of_advice(command):
    program = (
        "import sys, zoneinfo; from napoleon.cli.app import app;"
        "sys.platform = 'win32'; sys.modules.update(fcntl=None, resource=None); app()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *command], capture_output=True, text=True, env=clean_environment()
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "use WSL" in done.stderr
