"""The check of what a program exports."""

import sys

from support.project import CC, ROOT, FolderTest


class ExportsTest(FolderTest):
    def check(self, source: str, status: int) -> str:
        self.write({"api.h": "TAKT_API void takt_quit(void);\n", "main.c": source + "int main(void) { return 0; }"})
        self.run_program(CC, "-rdynamic", "main.c", "-o", "program")
        return self.run_program(sys.executable, ROOT / "tools/checks/exports.py", ".", "program", status=status)

    def test_exactly_the_declared_names_pass(self) -> None:
        self.assertEqual(self.check("void takt_quit(void) {}", status=0), "")

    def test_an_internal_name_is_refused(self) -> None:
        self.assertIn("exports tk_tick", self.check("void takt_quit(void) {} void tk_tick(void) {}", status=1))

    def test_a_declared_name_that_is_missing_is_refused(self) -> None:
        self.assertIn("does not export takt_quit", self.check("", status=1))
