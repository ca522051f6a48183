"""Prints `N passed, N failed` for CTest's JUnit file, counting the cases inside each program."""

import re
import sys
from collections import Counter
from xml.etree import ElementTree


def count_cases(output: str, succeeded: bool) -> Counter[str]:
    """Counts one program's cases, from what cmocka or unittest printed. Any other program is one case."""

    def total(pattern: str) -> int:
        return sum(int(number) for number in re.findall(pattern, output, re.MULTILINE))

    if "[ RUN      ]" in output:
        started = output.count("[ RUN      ]")
        skipped = len(set(re.findall(r"^\[  SKIPPED \] (\w+)$", output, re.MULTILINE)))
        failed = started - skipped - output.count("[       OK ]")
    elif started := total(r"^Ran (\d+) tests? in "):
        skipped = total(r"^(?:OK|FAILED) \(.*skipped=(\d+)")
        failed = total(r"^FAILED \(.*failures=(\d+)") + total(r"^FAILED \(.*errors=(\d+)")
    else:
        started, skipped, failed = int(succeeded), 0, 0
    passed = max(0, started - skipped - failed)
    # A program may also fail outside its cases: it crashes between two, or leaks.
    return Counter(passed=passed, failed=max(failed, int(not succeeded)), skipped=skipped)


def main(results: str) -> int:
    counts: Counter[str] = Counter()
    for program in ElementTree.parse(results).iter("testcase"):
        counts += count_cases(program.findtext("system-out", ""), program.get("status") == "run")
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return int(counts["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
