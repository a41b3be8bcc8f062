"""The terminal client: full screen with Textual, or line by line. It stands on the SDK alone."""
