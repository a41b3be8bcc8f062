"""The only code that knows Redis: streams of events, the views projected from them, and the servers."""
