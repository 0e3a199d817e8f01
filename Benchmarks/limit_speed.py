"""Times the refusal of input past each limit, and how time and memory grow below them. APUS names the binary."""

import sys
import tempfile
from pathlib import Path

from conftest import make_site
from limits import PAST, WITHIN, Case, Outcome

MOST_SECONDS = 2
# Four times the input costs sixteen times as much where the work is quadratic.
MOST_GROWTH = 6


def measure(case: Case) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        return case(make_site(Path(folder) / "site"))


def report(name: str, figures: str, holds: bool, outcome: Outcome) -> bool:
    print(
        f"{name:26}{figures}" + ("" if holds else f"  MISSED, exit {outcome.status}: {outcome.said[:200]!r}"),
        flush=True,
    )
    return holds


def refusal(name: str) -> bool:
    case, words = PAST[name]
    outcome = measure(case)
    holds = outcome.status == 1 and words in outcome.said and outcome.seconds <= MOST_SECONDS
    return report(name, f"{outcome.seconds:5.2f} s", holds, outcome)


def growth(name: str) -> bool:
    make, size = WITHIN[name]
    small, large = (min((measure(make(n)) for _ in range(2)), key=lambda run: run.seconds) for n in (size // 4, size))
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    figures = f"{size / 2**20:5.1f} MB in {large.seconds:5.2f} s, {large.megabytes:4.0f} MB; "
    figures += f"x{time:.1f} time, x{memory:.1f} memory"
    return report(name, figures, large.status == (name == "broken links") and max(time, memory) <= MOST_GROWTH, large)


def main(chosen: list[str]) -> int:
    print("Past a limit:")
    results = [refusal(name) for name in PAST if name in chosen or not chosen]
    print("Within the limits, against a quarter of the size:")
    results += [growth(name) for name in WITHIN if name in chosen or not chosen]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
