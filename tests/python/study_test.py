"""Loading, reading, editing and saving a study."""

import copy
import math
import pathlib
import pickle
import unittest

import numpy as np

import trundle
from support import PLUGIN, InFolder, write


class Editing(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.study = trundle.load("cart-pole")

    def test_values_are_read_in_si(self) -> None:
        self.assertEqual(self.study["robot.pole_length"], 0.6)
        self.assertEqual(self.study["controller.type"], "lqr")
        self.assertEqual(self.study["uncertainty.drive_lag"], [0.002, 0.015])
        np.testing.assert_allclose(self.study.ranges["pole_length"], (0.54, 0.66))
        self.study["gates.angle"] = "18 deg"
        self.assertAlmostEqual(self.study["gates.angle"], math.pi / 10)
        self.study["scenarios.step.duration"] = "7500 ms"
        self.assertEqual(self.study["scenarios.step.duration"], 7.5)
        with self.assertRaisesRegex(KeyError, "did you mean robot.pole_mass"):
            self.study["robot.pole_mas"]

    def test_every_value_that_is_read_can_be_written(self) -> None:
        for name in ("cart-pole", "hobby-balancer", "swerve"):
            study = trundle.load(name)
            values = {key: value for key, value in study.values.items()
                      if not key.startswith("controller.")}
            study.update(values)
            self.assertEqual(study.values, trundle.load(name).values)

    def test_an_edit_changes_one_line_of_the_text(self) -> None:
        before = self.study.text
        self.study["robot.pole_length"] = "0.7 m"
        self.assertEqual(self.study.text,
                         before.replace('pole_length = "600 mm"', 'pole_length = "0.7 m"'))

    def test_numpy_values_and_awkward_text_are_written_as_they_are(self) -> None:
        words = 'Zoë\'s "3" \\ # \n[robot]\x7f 🛞'
        self.study.update({"robot.pole_mass": np.float32(0.25), "seed": np.int64(9),
                           "uncertainty.max_force": np.array([7, 9.5]), "description": words})
        read = trundle.Study(self.study.text)
        self.assertEqual((read["robot.pole_mass"], read["seed"], read.ranges["max_force"],
                          read["description"]), (0.25, 9, (7, 9.5), words))

    def test_a_refused_edit_changes_nothing(self) -> None:
        before = self.study.text
        for value in ("2 m", -1, math.nan, [1, 2], True):
            with self.assertRaises(trundle.InputError) as raised:
                self.study.update({"seed": 5, "robot.pole_mass": value})
            self.assertEqual(raised.exception.key, "robot.pole_mass")
        with self.assertRaisesRegex(TypeError, "robot.pole_mass takes"):
            self.study["robot.pole_mass"] = None
        with self.assertRaisesRegex(trundle.InputError, "line 1"):
            self.study.text = "= 1"
        self.assertEqual(self.study.text, before)

    def test_a_key_can_be_deleted_once(self) -> None:
        del self.study["uncertainty.pole_mass"]
        self.assertNotIn("pole_mass", self.study.ranges)
        with self.assertRaises(KeyError):
            del self.study["uncertainty.pole_mass"]

    def test_copies_are_apart(self) -> None:
        for other in (self.study.copy(), copy.copy(self.study), copy.deepcopy(self.study),
                      pickle.loads(pickle.dumps(self.study))):
            other["robot.pole_mass"] = 0.3
            self.assertEqual((self.study["robot.pole_mass"], other["robot.pole_mass"]), (0.2, 0.3))

    def test_options_of_a_call_leave_the_study_alone(self) -> None:
        ran = self.study.run(set={"robot.pole_mass": 0.3}).study
        self.assertEqual((self.study["robot.pole_mass"], ran["robot.pole_mass"]), (0.2, 0.3))

    def test_a_saved_study_gives_the_command_line_the_same_results(self) -> None:
        self.study["robot.pole_mass"] = "250 g"
        self.study.save(pathlib.Path("mine é.toml"))
        answer = self.answer_of("qualify", "mine é.toml", "--out", "out", "--json")
        self.assertEqual(self.study.qualify().details, answer["details"])

    def test_a_comparison_takes_unsaved_edits(self) -> None:
        longer = self.study.copy()
        longer["robot.pole_length"] = 1.2
        result = self.study.compare(longer, samples=0)
        self.assertEqual(result.files["input-study-2.toml"].decode(), longer.text)

    def test_a_part_fills_its_keys(self) -> None:
        study = trundle.load("hobby-balancer")
        study.update(part="lsm6dso")
        self.answer_of("new", "hobby-balancer", "made.toml", "--part", "lsm6dso", "--json")
        self.assertEqual(study.text, trundle.load("made.toml").text)

    def test_bad_input_is_named(self) -> None:
        with self.assertRaisesRegex(trundle.InputError, "cart-pole"):
            trundle.load("cart-pol")
        with self.assertRaisesRegex(trundle.InputError, "--samples"):
            self.study.qualify(samples=2.5)
        with self.assertRaisesRegex(trundle.InputError, "--scenario: needs a value"):
            self.study.qualify(scenario=[])
        with self.assertRaisesRegex(TypeError, "--strict takes"):
            self.study.qualify(strict="false")  # type: ignore[arg-type]
        with self.assertRaisesRegex(TypeError, "--seed takes"):
            self.study.qualify(seed=True)
        for name in ("cart-pole\0", "not UTF-8 \udcff"):
            with self.assertRaisesRegex(trundle.InputError, "not valid text"):
                self.study.save(name)
        with self.assertRaisesRegex(trundle.Error, "absent"):
            self.study.save("absent/study.toml")
        self.assertEqual(self.study.name, "cart-pole")


class Trust(InFolder):
    def setUp(self) -> None:
        super().setUp()
        for name in ("own", "other"):
            write(f"{name}.py", PLUGIN.read_text() + f'open("{name} ran", "w").close()\n')

    def test_a_study_cannot_grant_it(self) -> None:
        study = trundle.load("cart-pole")
        study.update({"controller.type": "plugin", "hardware.plugin": "own.py"})
        with self.assertRaisesRegex(trundle.InputError, "--plugin"):
            study.run()
        self.assertFalse(pathlib.Path("own ran").exists())
        self.assertTrue(study.run(plugin="own.py"))
        with self.assertRaisesRegex(trundle.InputError, "--plugin"):
            study.run()

    def test_it_outlasts_edits_but_stays_with_its_file_and_its_program(self) -> None:
        study = trundle.load("cart-pole", plugin="own.py")
        self.assertIn("plugin_error_m", study.run().trace.dtype.names or ())
        study["plugin.set.k_angle"] = 0
        self.assertFalse(study.run())
        for untrusted in (trundle.Study(study.text), pickle.loads(pickle.dumps(study))):
            with self.assertRaisesRegex(trundle.InputError, "--plugin"):
                untrusted.run()
        with self.assertRaisesRegex(trundle.InputError, "--plugin"):
            study.run(set={"hardware.plugin": "other.py"})
        self.assertFalse(pathlib.Path("other ran").exists())


if __name__ == "__main__":
    unittest.main()
