"""A name for a device, made of fixed words, so that nothing else that a client says of itself is stored."""

# In order, since most browsers also claim to be those after them.
_PROGRAMS = (
    ("Edg", "Edge"),
    ("OPR/", "Opera"),
    ("SamsungBrowser", "Samsung Internet"),
    ("Firefox", "Firefox"),
    ("FxiOS", "Firefox"),
    ("Chrom", "Chrome"),
    ("CriOS", "Chrome"),
    ("Safari", "Safari"),
    ("Python", "Terminal or Python program"),
)
_SYSTEMS = (
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android"),
    ("CrOS", "ChromeOS"),
    ("Windows", "Windows"),
    ("Macintosh", "Mac"),
    ("Linux", "Linux"),
)


def device_name(user_agent: str) -> str:
    """Such as "Firefox on Android"; empty for a client that is not known."""
    found = (next((name for mark, name in kind if mark in user_agent), "") for kind in (_PROGRAMS, _SYSTEMS))
    return " on ".join(filter(None, found))
