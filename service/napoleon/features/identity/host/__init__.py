"""Running a server: the host's actions and their log, reports, house rules, and what `/host` reads."""
