"""What the tests of the module and of --json share."""

import contextlib
import json
import os
import pathlib
import subprocess
import tempfile
import unittest
import warnings
from typing import Any

import trundle

ROOT = pathlib.Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/samples"
PLUGIN = ROOT / "resources/plugin/cart_pole_example.py"


class InFolder(unittest.TestCase):
    """Each test has an empty folder of its own, which is also its home."""

    def setUp(self) -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(folder))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore", trundle.Caveat)
        os.environ["HOME"] = folder
        for name in ("TRUNDLE_CATALOGUE", "XDG_DATA_HOME"):
            os.environ.pop(name, None)

    def answer_of(self, *words: object) -> dict[str, Any]:
        """What trundle-cli prints for these words, which must be one JSON document."""
        done = subprocess.run(["trundle-cli", *map(str, words)], capture_output=True, check=False)
        answer: dict[str, Any] = json.loads(done.stdout, parse_constant=self.fail)
        self.assertEqual(answer["status"], done.returncode)
        self.assertEqual(answer["error"] is not None, done.returncode >= 2)
        self.assertEqual(set(answer), {
            "command", "status", "error", "headline", "summary", "warnings", "sentences", "lists",
            "tables", "about", "text", "notes", "out", "details"})
        return answer


def write(name: str, text: str) -> pathlib.Path:
    file = pathlib.Path(name)
    file.write_text(text, encoding="utf-8")
    return file
