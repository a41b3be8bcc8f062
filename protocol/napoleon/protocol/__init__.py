"""The wire contract that the server and its clients share: one module for each feature, and no I/O."""
