"""The commands of one who runs a server: `napoleon serve` and `napoleon admin`."""
