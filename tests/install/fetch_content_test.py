"""A project that fetches this one from a git URL. Its own file is compiled; ours are only planned, to save a build."""

import json
import shutil
import unittest
from pathlib import Path

from support import CONSUMER, SOURCE, InScratch, run


class Fetched(InScratch):
    build: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        # The sources as they are now, committed or not.
        origin = cls.scratch / "origin"
        left_out = shutil.ignore_patterns(".*", "build", "build-*", "docs", "node_modules")
        shutil.copytree(SOURCE, origin, ignore=left_out)
        alone = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_DIR": str(origin / ".git"), "GIT_WORK_TREE": str(origin)}
        for words in ("init --initial-branch=main", "add --all", "-c user.name=test -c user.email= commit -m sources"):
            run("git", "-C", origin, *words.split(), **alone)

        cls.build = cls.scratch / "build"
        strategy = shutil.copy(SOURCE / "tools/sdk/kit/starters/strategy.cpp", cls.scratch)
        options = [f"-DURL={origin.as_uri()}", f"-DSTRATEGY={strategy}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        run("cmake", "-GNinja", "-S", CONSUMER, "-B", cls.build, *options, CXXFLAGS="")

    def test_a_strategy_compiles_with_no_flag_of_ours_but_the_standard(self) -> None:
        commands = json.loads((self.build / "compile_commands.json").read_text())
        (words,) = [entry["command"].split() for entry in commands if entry["file"] == f"{self.scratch}/strategy.cpp"]
        flags = {word for word in words if word.startswith("-") and not word.startswith(("-I", "-isystem"))}
        self.assertEqual(flags, {"-std=gnu++20", "-o", "-c"})
        run("env", "-C", self.build, *words, "-fsyntax-only")

    def test_only_what_it_links_is_built(self) -> None:
        plan = run("ninja", "-C", self.build, "-t", "commands")
        self.assertRegex(plan, r"-o strategy .*libmirobridge_kit\.a.*libmirobridge_core\.a")
        self.assertNotIn("mirobridge_vision", plan)
        self.assertIn("radio-guardian", run("ninja", "-C", self.build, "-t", "commands", "play"))

    def test_our_targets_are_named_for_us(self) -> None:
        lines = run("ninja", "-C", self.build, "-t", "targets", "all").splitlines()
        names = {line.split(":")[0] for line in lines if line.endswith(": phony") and "/" not in line}
        self.assertIn("mirobridge_kit", names)
        cmakes = {"all", "edit_cache", "install", "list_install_components", "rebuild_cache", "test", "CMakeCache.txt"}
        others = {name for name in names - cmakes if "mirobridge" not in name and not name.startswith("cmake_")}
        self.assertEqual(others, {"play", "radio-guardian"})

    def test_it_gets_no_tests_no_build_type_and_nothing_to_install(self) -> None:
        self.assertIn("Total Tests: 0", run("ctest", "--test-dir", self.build, "--show-only"))
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (self.build / "CMakeCache.txt").read_text())
        run("cmake", "--install", self.build, "--prefix", self.scratch / "prefix")
        self.assertFalse((self.scratch / "prefix").exists())


if __name__ == "__main__":
    unittest.main()
