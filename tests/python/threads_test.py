"""Ctrl+C, other threads, and the processes that a command starts."""

import concurrent.futures
import os
import pathlib
import shutil
import signal
import threading
import unittest

import trundle
from support import ROOT, InFolder, write

ENDLESS = 1_000_000  # robots, which would take minutes
FACET = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 1\nendloop"


class Enough(Exception):
    pass


class Threads(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.study = trundle.load("cart-pole")

    def test_ctrl_c_stops_the_work_and_frees_its_folder(self) -> None:
        # A test may be started with the signal ignored.
        self.addCleanup(signal.signal, signal.SIGINT,
                        signal.signal(signal.SIGINT, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            self.study.qualify(samples=ENDLESS, jobs=1, out="out",
                               progress=lambda *_: os.kill(os.getpid(), signal.SIGINT))
        self.assertEqual(threading.active_count(), 1)
        self.assertEqual([file.name for file in pathlib.Path("out").glob("[!.]*")], [])
        self.assertTrue(self.study.qualify(out="out"))

    def test_python_goes_on_beside_the_work(self) -> None:
        """So do other commands, even one that copies the process to read a mesh."""
        write("whole.stl", f"solid\n{FACET}\nendfacet\nendsolid\n")
        write("broken.stl", "solid\nfacet normal")
        urdf = (ROOT / "docs/examples/cart.urdf.xacro").read_text()
        shares: list[float] = []

        def meanwhile(share: float, _doing: str) -> None:
            shares.append(share)
            for mesh in ("whole.stl", "broken.stl"):
                visual = f'<visual><geometry><mesh filename="{mesh}"/></geometry></visual>'
                write("cart.xacro", urdf.replace("<inertial>", visual + "<inertial>", 1))
                result = trundle.import_urdf("cart.xacro")
                self.assertEqual(any(mesh in each for each in result.caveats), mesh != "whole.stl")
            raise Enough

        with self.assertRaises(Enough):
            self.study.qualify(samples=ENDLESS, jobs=1, progress=meanwhile)
        self.assertLess(shares[0], 1)

    def test_threads_share_a_study(self) -> None:
        def runs(seed: int) -> bytes:
            return self.study.qualify(samples=8, seed=seed, jobs=1).files["runs.csv"]

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            together = list(pool.map(runs, range(8)))
        self.assertEqual(together, [runs(seed) for seed in range(8)])
        self.assertEqual(len(set(together)), 8)

    def test_the_firmware_host_is_found(self) -> None:
        # It is the host that reads the file, and so finds fault with it.
        write("broken.hex", ":00\n")
        if not shutil.which("trundle-firmware-host"):
            self.skipTest("Trundle was built without simavr")
        with self.assertRaisesRegex(trundle.InputError, "broken.hex.*line 1"):
            trundle.load("hobby-balancer", firmware="broken.hex")


if __name__ == "__main__":
    unittest.main()
