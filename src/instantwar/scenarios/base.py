"""`base`: laying one scenario's keys over another's (M10)."""

from collections.abc import Mapping

from instantwar.core.definition import Document
from instantwar.core.fields import Findings, Origin, Path
from instantwar.core.words import fold

BASE = "base"


def overlaid(
    own: Document, findings: Findings, base: Document, base_findings: Findings, at: Path
) -> Document:
    """A key or a list replaces the base's, and two tables are joined key by key.

    `at` is the way to `own` in its file. A fault in what is inherited will name the base's file.
    """

    def join(upper: Mapping[str, object], lower: Mapping[str, object], way: Path) -> Document:
        joined, written = dict(upper), {fold(key): key for key in upper}
        for key, value in lower.items():
            if fold(key) not in written:
                joined[key] = value
                findings.origins[*way, fold(key)] = Origin(base_findings, len(at))
            elif isinstance(value, dict) and isinstance(table := upper[written[fold(key)]], dict):
                joined[written[fold(key)]] = join(table, value, (*way, fold(key)))
        return joined

    findings.warnings += base_findings.warnings
    return join({key: value for key, value in own.items() if fold(key) != BASE}, base, at)
