"""The .deb, unpacked into a folder. Nothing is installed on this computer."""

import re
import unittest
from pathlib import Path

from support import BUILD, InScratch, files_that_know_of_the_build, run


class Package(InScratch):
    deb: Path
    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.scratch)
        (cls.deb,) = cls.scratch.glob("mirobridge_*.deb")
        cls.root = cls.scratch / "root"
        run("dpkg-deb", "--raw-extract", cls.deb, cls.root)

    def test_it_depends_on_the_package_of_each_library_that_it_loads_and_on_what_strategies_need(self) -> None:
        depends = {entry.split()[0] for entry in run("dpkg-deb", "--field", self.deb, "Depends").split(",")}
        self.assertLessEqual({"g++", "libprotobuf-dev", "python3", "python3-protobuf"}, depends)
        libraries = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", self.root / "usr/bin/mirobridge"))
        self.assertIn("libserialport.so.0", libraries)
        for library in libraries:
            owners = {line.split(":")[0] for line in run("dpkg-query", "--search", f"*/{library}").splitlines()}
            provided = run("dpkg-query", "--show", "--showformat=${Provides}\n", *owners).replace(",", " ").split()
            self.assertTrue(depends & {*owners, *provided}, library)

    def test_its_programs_are_stripped_and_search_no_folder_for_libraries(self) -> None:
        for program in ("usr/bin/mirobridge", "usr/lib/mirobridge/radio-guardian"):
            self.assertNotRegex(run("readelf", "--sections", "--dynamic", self.root / program), r"\.symtab|R(UN)?PATH")

    def test_no_file_knows_where_it_was_built(self) -> None:
        self.assertEqual(files_that_know_of_the_build(self.root), [])

    def test_all_belongs_to_root_and_only_root_may_write(self) -> None:
        for line in run("dpkg-deb", "--contents", self.deb).splitlines():
            self.assertRegex(line, r"^(l.{9}|[d-]rw.r-.r-.) root/root +\d+ \S+ \S+ \./usr/")

    def test_man_zsh_and_python_find_theirs_where_debian_looks(self) -> None:
        self.assertIn(".TH MIROBRIDGE", run("zcat", self.root / "usr/share/man/man1/mirobridge.1.gz"))
        self.assertTrue((self.root / "usr/share/zsh/vendor-completions/_mirobridge").is_file())
        packages = str(self.root / "usr/lib/python3/dist-packages")
        run("/usr/bin/python3", "-B", "-c", "from mirobridge import Strategy, gym", PYTHONPATH=packages)


if __name__ == "__main__":
    unittest.main()
