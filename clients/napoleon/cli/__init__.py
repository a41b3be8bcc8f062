"""The `napoleon` command. Each command imports what it needs when it runs, so that `--help` is quick."""


def main() -> None:
    from .app import app

    app(prog_name="napoleon")
