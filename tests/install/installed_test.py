"""What `cmake --install` gives, after it has been moved to another folder."""

import json
import os
import pty
import re
import shlex
import unittest
from pathlib import Path

from support import BUILD, CONSUMER, SOURCE, InScratch, attempt, files_that_know_of_the_build, run

# Starts an interactive zsh, types $2 and a tab, and prints what the completion system offers, a line each.
ZSH_TAB = r"""
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'compadd() { local -a m
    [[ " $* " == *" -"[OAD]" "* ]] || { builtin compadd -O m "$@"; print -l "" OFFER=$^m }
    builtin compadd "$@" }; finish() { print DONE$((6 * 7)) }; comppostfuncs=(finish)'
zpty -w -n shell "$2"$'\t'
zpty -r shell text '*DONE42*'
print -r -- $text
"""


class Installed(InScratch):
    prefix: Path
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        run("cmake", "--install", BUILD, "--prefix", cls.scratch / "first")
        cls.prefix = (cls.scratch / "first").rename(cls.scratch / "más lejos")
        cls.program = cls.prefix / "bin/mirobridge"
        os.environ["XDG_CACHE_HOME"] = str(cls.scratch / "cache")

    def assert_beats_still(self, strategy: Path) -> None:
        game = json.loads(run(self.program, "match", "--home", strategy, "--away", "still", "--json"))
        self.assertGreater(game["home"], game["away"])

    def starter(self, name: str) -> Path:
        run(self.program, "strategy", "new", self.scratch / name)
        return self.scratch / name

    def commands(self, *words: str) -> dict[tuple[str, ...], set[str]]:
        """Every command, with its options, by what `--help` says."""
        options, _, subcommands = run(self.program, *words, "--help").partition("Subcommands:")
        found = {words: set(re.findall(r"^  (?:-h,)?(--[a-z-]+)", options, re.MULTILINE))}
        for name in re.findall(r"^  ([a-z]+) ", subcommands, re.MULTILINE):
            found |= self.commands(*words, name)
        return found

    def bash_offers(self, line: str) -> set[str]:
        words = line.split(" ")
        script = f"""source "$0"; cd {shlex.quote(str(self.prefix))}
            COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            _mirobridge {shlex.join([words[0], words[-1], words[-2]])}; echo "${{COMPREPLY[@]}}" """
        return set(run("bash", "-c", script, self.prefix / "share/bash-completion/completions/mirobridge").split())

    def zsh_offers(self, line: str) -> set[str]:
        typed = run("timeout", "120", "zsh", "-fc", ZSH_TAB, "zsh", self.prefix / "share/zsh/site-functions", line)
        return set(re.findall(r"^OFFER=(\S+)", typed, re.MULTILINE))

    def test_no_file_knows_where_it_was_built(self) -> None:
        self.assertEqual(files_that_know_of_the_build(self.prefix), [])

    def test_presets_firmware_and_manual_are_whole(self) -> None:
        for source, installed in [
            ("config/presets", "share/mirobridge/presets"),
            ("radio/firmware/mirobridge_robot", "share/mirobridge/firmware/mirobridge_robot"),
            ("docs", "share/doc/mirobridge/docs"),
        ]:
            run("diff", "-r", SOURCE / source, self.prefix / installed)

    def test_each_starter_plays(self) -> None:
        for name in ("mine.py", "mine.cpp"):
            with self.subTest(name):
                self.assert_beats_still(self.starter(name))

    def test_the_guardian_is_found_and_stops_an_mbot(self) -> None:
        robot, port = pty.openpty()
        self.addCleanup(os.close, robot)
        self.addCleanup(os.close, port)
        lab = self.prefix / "share/mirobridge/examples/labs/mbot.yaml"
        options = ["--mode", "real", "--headless", "--seconds", "0.1", "--set", f"recording.folder={self.scratch}"]
        outcome = attempt(self.program, "run", lab, *options, "--set", f"radio.port={os.ttyname(port)}")
        self.assertNotIn("guardian", outcome.stderr)
        os.set_blocking(robot, False)
        self.assertIn(bytes.fromhex("ff55 0700 0205 0000 0000"), os.read(robot, 4096))

    def test_find_package_builds_a_strategy_and_links_every_component(self) -> None:
        build = self.scratch / "consumer"
        options = [f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DSTRATEGY={self.starter('found.cpp')}"]
        configure: list[str | Path] = ["cmake", "-GNinja", "-S", CONSUMER, "-B", build, *options]
        # A strategy alone needs none of the other libraries.
        run(*configure, "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON")
        run("cmake", "--build", build)
        self.assert_beats_still(build / "strategy")

        run(*configure, "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF", "-DCOMPONENTS=sim;config")
        run("cmake", "--build", build)
        (self.scratch / "grey.pgm").write_bytes(b"P5 6 2 255\n" + bytes(12))
        self.assertEqual(run(build / "layers", self.scratch / "grey.pgm"), "6 12\n")
        self.assertIn("no component sight", attempt(*configure, "-DCOMPONENTS=sight").stderr)

    def test_the_man_page_and_bash_know_every_command_and_option(self) -> None:
        groff = attempt("groff", "-k", "-ww", "-man", "-Tascii", "-P-cbou", self.prefix / "share/man/man1/mirobridge.1")
        self.assertEqual(groff.stderr, "")
        sections = dict(re.findall(r"^   (mirobridge [a-z ]+)\n((?:(?:       .*)?\n)*)", groff.stdout, re.MULTILINE))
        commands = self.commands()
        self.assertIn("--corners", commands["calibrate", "camera"])
        for words, options in commands.items():
            name = " ".join(["mirobridge", *words])
            below = {other[-1] for other in commands if other and other[:-1] == words}
            self.assertEqual(self.bash_offers(name + " --"), options)
            if below:
                self.assertEqual(self.bash_offers(name + " "), below)
            else:
                self.assertEqual(set(re.findall(r"^       (--[a-z-]+)", sections[name], re.M)), options - {"--help"})

    def test_both_shells_offer_commands_options_choices_and_presets(self) -> None:
        for offers in (self.bash_offers, self.zsh_offers):
            self.assertEqual(offers("mirobridge calibrate m"), {"motors"})
            self.assertEqual(offers("mirobridge calibrate camera --co"), {"--corners"})
            self.assertEqual(offers("mirobridge run lab.yaml --mode "), {"sim", "real", "mixed"})
            self.assertEqual(offers("mirobridge match --field mirosot-s"), {"mirosot-small"})
            self.assertEqual(offers("mirobridge radio encode team"), {"team-int8"})
            self.assertEqual(offers("mirobridge run --seconds "), set())
        self.assertLessEqual({"still", "share"}, self.bash_offers("mirobridge run --strategy s"))


if __name__ == "__main__":
    unittest.main()
