"""`python -m benchmarks [NAME...]`: a table of ratios, and exit 1 if one passes its limit."""

import importlib
import sys

from benchmarks.data import MissingDataError

NAMES = (
    "build",
    "tags",
    "site",
    "check",
    "loading",
    "symbols",
    "notes",
    "behaviour",
    "planted_faults",
)


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"error: no benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    print("| Measured / against | Figures | Ratio | Limit |\n|---|---|---|---|")
    missed = False
    for name in names or NAMES:
        try:
            ratios = importlib.import_module(f"benchmarks.{name}").run()
        except MissingDataError as error:
            print(f"| {name} | skipped: {error} | | |")
            continue
        for each in ratios:
            over = each.limit is not None and each.ratio > each.limit
            missed |= over
            figures = f"{each.measured:.4g} / {each.baseline:.4g} {each.unit}"
            ratio = f"{each.ratio:.2f}{' MISSED' if over else ''}"
            print(f"| {each.name} | {figures} | {ratio} | {each.limit or ''} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
