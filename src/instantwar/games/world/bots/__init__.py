"""The computer's players."""

from collections.abc import Callable, Mapping
from typing import Any

from instantwar.core.bots import Bot, RandomBot

BOTS: Mapping[str, Callable[[Any], Bot[Any]]] = {"random": RandomBot}
