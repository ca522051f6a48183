"""The last line of `./dev test`, from real CTest runs of programs that pass, skip, fail and crash."""

import sys

from support.project import CC, ROOT, FolderTest

CMOCKA_PROGRAM = """
#include <stdlib.h>
#include "support/test.h"
TEST(passes) { assert_true(1); }
TEST(skips) { skip(); }
TEST(last) { %s; }
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(passes), cmocka_unit_test(skips), cmocka_unit_test(last)};
    return cmocka_run_group_tests(tests, NULL, NULL) + %d;
}
"""

UNITTEST_MODULE = """
import unittest
class Cases(unittest.TestCase):
    def test_passes(self): self.assertTrue(True)
    def test_skips(self): self.skipTest("not now")
    def test_fails(self): self.fail()
    def test_raises(self): raise KeyError
unittest.main()
"""


class CountCasesTest(FolderTest):
    def count(self, command: str, fails: bool) -> str:
        self.write({"CTestTestfile.cmake": f"add_test(program {command})"})
        self.run_program("ctest", "--output-junit", "results.xml", status=8 * fails)
        return self.run_program(sys.executable, ROOT / "tests/support/count_cases.py", "results.xml", status=fails)

    def count_cmocka(self, last_case: str, extra_status: int, fails: bool) -> str:
        self.write({"program.c": CMOCKA_PROGRAM % (last_case, extra_status)})
        self.run_program(CC, f"-I{ROOT}/tests", f"-I{ROOT}/include", "program.c", "-lcmocka", "-o", "program")
        return self.count("./program", fails)

    def test_each_case_of_a_program_counts(self) -> None:
        self.assertEqual(self.count_cmocka("", 0, fails=False), "2 passed, 0 failed, 1 skipped\n")
        self.assertEqual(self.count_cmocka("fail()", 0, fails=True), "1 passed, 1 failed, 1 skipped\n")

    def test_a_crash_counts_as_failed(self) -> None:
        self.assertEqual(self.count_cmocka("abort()", 0, fails=True), "1 passed, 1 failed, 1 skipped\n")

    def test_a_failure_after_the_last_case_counts(self) -> None:
        self.assertEqual(self.count_cmocka("", 1, fails=True), "2 passed, 1 failed, 1 skipped\n")

    def test_a_missing_program_counts_as_failed(self) -> None:
        self.assertEqual(self.count("./missing", fails=True), "0 passed, 1 failed\n")

    def test_python_cases_count_too(self) -> None:
        self.write({"cases.py": UNITTEST_MODULE})
        self.assertEqual(self.count(f'"{sys.executable}" cases.py', fails=True), "1 passed, 2 failed, 1 skipped\n")
