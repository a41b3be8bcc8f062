"""Nothing waits on someone who has gone: their roles pass on, and their places are freed."""
