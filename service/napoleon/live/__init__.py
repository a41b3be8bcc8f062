"""What is pushed to open sockets, and what nodes tell each other without storing it."""
