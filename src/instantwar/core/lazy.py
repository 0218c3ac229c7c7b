"""Putting off an import until it is needed, so that the program starts quickly."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def lazy(package: str, name: str, **options: object) -> Callable[..., Any]:
    """What calls `name`, which is "module:Class" within `package`, with `options` added."""
    return lambda *arguments, **more: resolve_name(f"{package}.{name}")(
        *arguments, **options, **more
    )
