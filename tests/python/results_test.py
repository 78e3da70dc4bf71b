"""Tables, the linear model, caveats, and the scripts that show them."""

import contextlib
import doctest
import importlib
import importlib.util
import io
import pickle
import re
import runpy
import unittest
import unittest.mock

import numpy as np

import trundle
from support import ROOT, InFolder, write

HAS_CONTROL = importlib.util.find_spec("control") is not None
pandas = importlib.import_module("pandas")


class Tables(InFolder):
    def test_pandas_gets_what_it_would_read_from_the_files(self) -> None:
        result = trundle.load("cart-pole").run(samples=5, out="out",
                                               set={"uncertainty.sensor_delay": [0, 0.15]})
        self.assertEqual(set(result.runs["passed"].tolist()), {True, False})
        for name in ("runs", "trace", "configurations"):
            read = pandas.read_csv(f"out/{name}.csv", float_precision="round_trip")
            pandas.testing.assert_frame_equal(pandas.DataFrame(result.tables[name]),
                                              read.fillna({"failed_gates": ""}), check_dtype=False,
                                              check_exact=True)
        self.assertEqual((result.runs["passed"].dtype, result.trace["t_s"].dtype), (bool, float))

    def test_a_row_of_pandas_sets_a_study(self) -> None:
        study = trundle.load("cart-pole")
        robots = pandas.DataFrame(study.qualify(samples=2).configurations)
        row = robots.set_index("configuration").add_prefix("robot.").iloc[1]
        study.update(row)
        self.assertEqual(study["robot.pole_mass"], row["robot.pole_mass"])

    def test_names_stay_text(self) -> None:
        for names in (["1", "2"], ["true", "nan"], ["=a", "-b", "Total", "c,d", "é"]):
            study = trundle.load("cart-pole")
            study.text += "".join(f'[[configurations]]\nname = "{each}"\npole_mass = 0.21\n'
                                  for each in names)
            result = study.qualify(scenario="step", configuration=names)
            self.assertEqual(result.runs["configuration"].tolist(), names)
            self.assertEqual(result.configurations["configuration"].tolist(), names)

    def test_a_missing_table_lists_the_others(self) -> None:
        result = pickle.loads(pickle.dumps(trundle.load("cart-pole").qualify()))
        self.assertTrue(result.runs["passed"].all())
        with self.assertRaisesRegex(AttributeError, "'trace'; its tables are .*runs"):
            result.trace
        with self.assertRaisesRegex(trundle.Error, "only linear"):
            result.model


class Findings(InFolder):
    def test_the_model_is_the_oscillator_of_the_textbook(self) -> None:
        study = trundle.load("mass-spring-damper")
        mass, damping = study["robot.mass"], study["robot.damping"]
        stiffness = study["robot.stiffness"]
        a, b, c, d = study.linear(samples=1).model
        for s in (0.5j, 3j, 1 + 2j):
            response = c @ np.linalg.solve(s * np.eye(len(a)) - a, b) + d
            self.assertAlmostEqual(response[0, 0], 1 / (mass * s * s + damping * s + stiffness))

    @unittest.skipUnless(HAS_CONTROL, "python-control is not installed")
    def test_python_control_finds_the_same_poles(self) -> None:
        result = trundle.load("balancer").linear(samples=1)
        plant = importlib.import_module("control").ss(*result.model, **result.model.names)
        self.assertEqual(plant.state_labels, result.model.states)
        poles = [complex(*each) for each in result.details["open_loop_poles"]]
        np.testing.assert_allclose(np.sort(plant.poles()), np.sort(poles), atol=1e-6)

    def test_a_caveat_is_a_warning_at_the_callers_line(self) -> None:
        study = trundle.load("balancer", set={"robot.phase_inductance": "1 mH"})
        with self.assertWarnsRegex(trundle.Caveat, "phase_inductance") as warned:
            result = study.linear(samples=1)
        self.assertEqual(warned.filename, __file__)
        self.assertIn(str(warned.warning), result.caveats)
        self.assertIn(str(warned.warning), study.caveats)
        self.assertTrue(result)
        self.assertFalse(study.linear(samples=1, strict=True))

    def test_a_made_study_is_ready_to_use(self) -> None:
        cart = trundle.import_urdf(ROOT / "docs/examples/cart.urdf.xacro").study
        self.assertIn("trundle_controller_step", cart.export(format="c").text)
        write("squares.csv", "direction,x,y,side\nccw,0.285,-0.245,4\ncw,-0.466,-0.597,4\n")
        result = cart.calibrate("squares.csv")
        self.assertEqual(result.study.text, result.files["study.toml"].decode())
        self.assertNotEqual(result.study.values, cart.values)


class Scripts(InFolder):
    def test_the_example_finds_the_delay(self) -> None:
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), unittest.mock.patch("sys.argv", ["example"]):
            runpy.run_path(str(ROOT / "resources/python/why_robots_fail.py"))
        self.assertRegex(printed.getvalue(), r"correlation:\nsensor_delay +0\.[6-9]")

    def test_the_manual_shows_what_python_prints(self) -> None:
        page = ROOT / "docs/how-to/python.md"
        blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text(), re.M | re.S)
        shown = "\n".join(each for each in blocks if HAS_CONTROL or "import control" not in each)
        test = doctest.DocTestParser().get_doctest(shown, {}, page.name, None, None)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        failed, tried = doctest.DocTestRunner(optionflags=flags).run(test)
        self.assertEqual((failed, tried > 0), (0, True))


if __name__ == "__main__":
    unittest.main()
