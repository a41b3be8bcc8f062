"""What `napoleon admin` does: looking after players, and backing up, restoring, checking and rebuilding."""
