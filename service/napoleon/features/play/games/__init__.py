"""Playing and watching games, and what each viewer is shown of one."""
