"""The option --json. commands_test.py gives it to every command."""

import json
import pathlib
import subprocess
import unittest

from support import PLUGIN, InFolder, write


class JsonOption(InFolder):
    def test_a_failed_gate_is_a_result(self) -> None:
        answer = self.answer_of("qualify", "cart-pole", "--set", "gates.travel=1mm", "--json",
                                "--out", "saved")
        self.assertEqual((answer["command"], answer["status"]), ("qualify", 1))
        saved = json.loads(pathlib.Path("saved/summary.json").read_bytes())
        self.assertEqual(answer["details"], saved)
        self.assertEqual(answer["details"]["verdict"], "fail")

    def test_an_error_names_its_place_key_and_cause(self) -> None:
        write("bad.toml", 'format = 1\nmodel = "cart-pole"\n[robot]\npole_mass = "2 m"\n')
        error = self.answer_of("run", "bad.toml", "--json")["error"]
        self.assertEqual((error["place"], error["key"]), ("bad.toml, line 4", "robot.pole_mass"))
        self.assertEqual(error["message"], "bad.toml, line 4: robot.pole_mass: " + error["cause"])

    def test_words_that_do_not_parse_get_an_error_too(self) -> None:
        for words in ("--json", "qualfy --json", "--json qualfy", "run --json", "studies --json=no",
                      "run cart-pole --wrong --json", "run cart-pole --json --seed"):
            with self.subTest(words):
                self.assertEqual(self.answer_of(*words.split())["status"], 2)

    def test_help_is_text_in_the_document(self) -> None:
        self.assertIn("--samples", self.answer_of("qualify", "--help", "--json")["text"])
        self.assertIn("Trundle", self.answer_of("--json", "--version")["text"])

    def test_the_questions_of_an_import_are_its_error(self) -> None:
        write("box.urdf", '<robot name="box"><link name="base"/></robot>')
        error = self.answer_of("import", "box.urdf", "--json")["error"]
        self.assertIn("--wheel-joint", error["message"])

    def test_what_a_plugin_prints_stays_out(self) -> None:
        write("loud.py", PLUGIN.read_text() + 'print("hello")\n')
        answer = self.answer_of("run", "cart-pole", "--plugin", "loud.py", "--json")
        self.assertEqual(answer["status"], 0)

    def test_caveats_are_there_whenever_they_were_found(self) -> None:
        idle = ("--set", "robot.phase_inductance=1mH", "--json")
        self.assertTrue(self.answer_of("new", "balancer", "copy.toml", *idle)["warnings"])
        strict = self.answer_of("linear", "balancer", "--samples", 1, "--strict", *idle)
        self.assertEqual(strict["status"], 1)
        self.assertEqual(len(strict["warnings"]), len(set(strict["warnings"])))

    def test_tables_of_one_name_are_all_kept_with_their_units(self) -> None:
        answer = self.answer_of("linear", "balancer", "--samples", 1, "--json", "--out", "out")
        points = answer["details"]["operating_points"]
        names = [name for name in answer["tables"] if name.startswith("margins")]
        self.assertEqual(len(names), sum(len(point["loops"]) for point in points))
        self.assertIn(points[-1]["operating_point"], answer["about"][names[-1]]["section"])
        delay = next(row for row in answer["tables"]["margins"] if row["own_unit"] == "ms")
        self.assertAlmostEqual(delay["own"], [*points[0]["loops"].values()][0]["delay_margin_ms"])

    def test_lists_are_tables_too(self) -> None:
        lines = subprocess.check_output(["trundle-cli", "studies"], text=True).splitlines()
        studies = self.answer_of("studies", "--json")["tables"]["studies"]
        self.assertEqual([each["name"] for each in studies], [line.split()[0] for line in lines])
        tables = self.answer_of("keys", "cart-pole", "--json")["tables"]
        keys = {each["key"]: each for each in tables["keys"]}
        length = keys["robot.pole_length"]
        self.assertEqual((length["default"], length["unit"]), (600, "mm"))
        self.assertIn("lqr", keys["controller.type"]["choices"].split())


if __name__ == "__main__":
    unittest.main()
