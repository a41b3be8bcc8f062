"""The whole protocol: the `FEATURE` of every module here. The decoder and the schemas are made from it."""

from importlib import import_module
from pkgutil import iter_modules

from . import __path__ as _folder
from .messages import Feature

_BUILT_ON_THIS = ("codec", "frames", "registry", "schemas")
_MODULES = [
    import_module(f".{m.name}", __package__) for m in iter_modules(_folder) if m.name not in _BUILT_ON_THIS
]

FEATURES: list[Feature] = [module.FEATURE for module in _MODULES if hasattr(module, "FEATURE")]
REPLIES = {
    request: replies if isinstance(replies, tuple) else (replies,)
    for feature in FEATURES
    for request, replies in feature.replies.items()
}
PUSHES = tuple(push for feature in FEATURES for push in feature.pushes)
ROUTES = {route.path: route for feature in FEATURES for route in feature.routes}
