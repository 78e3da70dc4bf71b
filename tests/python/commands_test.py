"""Every command, from Python and from the command line."""

import inspect
import os
import pathlib
import re
import shutil
import subprocess
import unittest
import unittest.mock
from collections.abc import Callable

import trundle
from support import ROOT, SAMPLES, InFolder, write

CART = trundle.load("cart-pole")
URDF = ROOT / "docs/examples/cart.urdf.xacro"
MOTOR_LOG = SAMPLES / "logs/sysid-export.csv"
Job = Callable[[], trundle.Result]

# The words of a command, and the same job in Python. Each is given a folder as `out`.
SAVING: dict[str, Job] = {
    "run diff-drive --scenario spin --set robot.mass=22kg --chart x_m":
        lambda: trundle.load("diff-drive").run(
            scenario="spin", set={"robot.mass": "22kg"}, chart="x_m", out="out"),
    "qualify cart-pole --samples 300 --seed 7 --draws sobol --confidence 90% --scenario step":
        lambda: CART.qualify(
            samples=300, seed=7, draws="sobol", confidence=0.9, scenario=["step"], out="out"),
    "sweep cart-pole --vary pole_length --values 1,0.5":
        lambda: CART.sweep(vary="pole_length", values=iter((1.0, 0.5)), out="out"),
    "sweep cart-pole --vary pole_mass --vary cart_mass --scales 1,2 --scales 0.5,1 --grid":
        lambda: CART.sweep(
            vary=["pole_mass", "cart_mass"], scales=[[1, 2], [0.5, 1]], grid=True, out="out"),
    "envelope cart-pole --samples 8": lambda: CART.envelope(samples=8, out="out"),
    "agreement diff-drive --samples 1 --scenario spin":
        lambda: trundle.load("diff-drive").agreement(samples=1, scenario="spin", out="out"),
    "search pendulum --scenario step":
        lambda: trundle.load("pendulum").search(scenario="step", out="out"),
    "sensitivity cart-pole --samples 64": lambda: CART.sensitivity(samples=64, out="out"),
    "tolerance cart-pole --vary pole_mass --within 0.1,0.3 --samples 4":
        lambda: CART.tolerance(vary="pole_mass", within=(0.1, 0.3), samples=4, out="out"),
    "tune cart-pole --vary q_angle=10,90 --rounds 1 --samples 16 --scenario step":
        lambda: CART.tune(
            vary={"q_angle": (10, 90)}, rounds=1, samples=16, scenario="step", out="out"),
    "linear cart-pole --samples 4": lambda: CART.linear(samples=4, out="out"),
    "bounds cart-pole --samples 4": lambda: CART.bounds(samples=4, out="out"),
    "integrators cart-pole": lambda: CART.integrators(out="out"),
    "compare cart-pole cart-pole --samples 2":
        lambda: CART.compare("cart-pole", samples=2, out="out"),
    f"import {URDF}": lambda: trundle.import_urdf(URDF, out="out"),
    f"fit diff-drive {MOTOR_LOG}": lambda: trundle.load("diff-drive").fit(MOTOR_LOG, out="out"),
    "calibrate diff-drive squares.csv":
        lambda: trundle.load("diff-drive").calibrate("squares.csv", out="out"),
    "export cart-pole --format c": lambda: CART.export(format="c", out="out"),
    "mark lesson-mass-error gains.csv":
        lambda: trundle.load("lesson-mass-error").mark("gains.csv", out="out"),
    "merge first second": lambda: trundle.merge(["first", "second"], out="out"),
}
PRINTING: dict[str, Job] = {
    "studies": trundle.studies,
    "presets": trundle.presets,
    "lessons": trundle.lessons,
    "parts mpu-6050": lambda: trundle.parts("mpu-6050"),
    "keys cart-pole": lambda: trundle.keys(CART),
    "new cart-pole copy.toml --force": lambda: trundle.new("cart-pole", "copy.toml", force=True),
    "handout cart-pole copy.toml --force": lambda: CART.handout("copy.toml", force=True),
    "verify first": lambda: trundle.verify("first"),
}
# These take seconds to serve a study, so they are given one that they refuse.
REFUSING: dict[str, Job] = {
    "limits cart-pole": CART.limits,
    "size cart-pole": CART.size,
    "firmware cart-pole": CART.firmware,
}


def files_in(folder: str) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes()
            for file in pathlib.Path(folder).rglob("*") if file.is_file()}


def help_of(*command: str) -> str:
    return subprocess.check_output(["trundle-cli", *command, "--help"], text=True)


class EveryCommand(InFolder):
    def setUp(self) -> None:
        super().setUp()
        write("squares.csv", "direction,x,y,side\nccw,0.285,-0.245,4\ncw,-0.466,-0.597,4\n")
        write("gains.csv", "student,kp,ki\nfirst,8,0\n")
        CART.qualify(samples=4, shard="1/2", out="first")
        CART.qualify(samples=4, shard="2/2", out="second")

    def test_it_saves_the_same_bytes(self) -> None:
        for words, job in SAVING.items():
            with self.subTest(words):
                answer = self.answer_of(*self.split(words), "--out", "out", "--json")
                self.assertIsNone(answer["error"])
                expected = files_in("out")
                shutil.rmtree("out")
                result = job()
                self.assertEqual(files_in("out"), expected)
                self.assertEqual(result.files, expected)
                self.assertEqual((result.passed, result.caveats, result.details),
                                 (answer["status"] == 0, answer["warnings"], answer["details"]))
                for table in result.tables.values():
                    self.assertTrue(table.dtype.names)
            shutil.rmtree("out", ignore_errors=True)

    def test_it_prints_the_same_text(self) -> None:
        for words, job in PRINTING.items():
            with self.subTest(words):
                printed = subprocess.check_output(["trundle-cli", *words.split()], text=True)
                self.assertEqual(f"{job()}\n", printed)
                self.assertEqual(self.answer_of(*words.split(), "--json")["status"], 0)

    def test_it_refuses_in_the_same_words(self) -> None:
        for words, job in REFUSING.items():
            with self.subTest(words), self.assertRaises(trundle.InputError) as raised:
                job()
            self.assertEqual(str(raised.exception),
                             self.answer_of(*words.split(), "--json")["error"]["message"])

    def test_its_signature_and_docstring_follow_its_help(self) -> None:
        listed = help_of().lower().partition("\nsubcommands")[2]  # newer CLI11 uses capitals
        commands = re.findall(r"^  ([a-z]+) ", listed, re.M)
        self.assertEqual(set(commands), {each.split()[0] for each in SAVING | PRINTING | REFUSING})
        for command in commands:
            name = command.replace("import", "import_urdf")
            function = getattr(trundle.Study, name, None) or getattr(trundle, name)
            text = help_of(command)
            options = set(re.findall(r"^ +--([a-z-]+)", text, re.M)) - {"json", "help"}
            keywords = {each.name.rstrip("_").replace("_", "-")
                        for each in inspect.signature(function).parameters.values()
                        if each.kind == each.KEYWORD_ONLY}
            self.assertEqual(keywords - {"progress"}, options, command)
            self.assertIn(text.strip().splitlines()[0][:60], function.__doc__)

    def test_it_leaves_nothing_behind_without_out(self) -> None:
        os.mkdir("scratch")
        before = set(os.listdir())
        self.enterContext(unittest.mock.patch("tempfile.tempdir", os.path.abspath("scratch")))
        self.assertEqual(len(CART.qualify(samples=300, scenario="step").runs), 300)
        self.assertEqual((set(os.listdir()), os.listdir("scratch")), (before, []))
        with self.assertRaisesRegex(trundle.InputError, "needs --out"):
            CART.qualify(samples=4, shard="1/2")

    @staticmethod
    def split(words: str) -> list[str]:
        """The checkout's path may have spaces."""
        marked = words.replace(str(ROOT), "ROOT")
        return [each.replace("ROOT", str(ROOT)) for each in marked.split()]


if __name__ == "__main__":
    unittest.main()
