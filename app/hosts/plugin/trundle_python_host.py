"""Runs a user's Python controller apart from Trundle.

core/run/plugin/protocol.h says what the two tell each other.
"""

import importlib.util
import os
import resource
import select
import signal
import socket
import struct
import sys
import threading
import traceback
from types import ModuleType

CHANNEL = 3


class Fault(Exception):
    """What the code did wrong, as a clause that follows "it"."""


def one_line(words: object) -> str:
    return " ".join(str(words).split())


def cause_of(error: BaseException, path: str) -> str:
    """Names the deepest line that is in the user's own folder."""
    if isinstance(error, Fault):
        return str(error)
    folder = os.path.dirname(path)
    places = [
        (frame.filename, frame.lineno)
        for frame in traceback.extract_tb(error.__traceback__)
        if os.path.dirname(frame.filename) == folder
    ]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        message = error.msg
    cause = f"raised {type(error).__name__}"
    if message:
        cause += f" ({one_line(message)[:300]})"
    if places:
        file, line = places[-1]
        cause += f" on line {line} of {os.path.basename(file)}"
    return cause


def load(path: str) -> ModuleType:
    sys.path[0] = os.path.dirname(path)
    spec = importlib.util.spec_from_file_location("trundle_controller", path)
    if spec is None or spec.loader is None:
        raise Fault("cannot be loaded")
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    spec.loader.exec_module(module)
    return module


def names_in(module: ModuleType, title: str) -> list[str]:
    names = getattr(module, title, [])
    if not isinstance(names, (list, tuple)) or not all(isinstance(each, str) for each in names):
        raise Fault(f"has {title} that are not a list of names")
    return list(names)


def parameter_line(name: object, given: object) -> str:
    fields = list(given) if isinstance(given, (list, tuple)) else [given, 0, 0]
    if len(fields) == 3:
        fields.append("")
    try:
        default, low, high, words = fields
        numbers = [repr(float(each)) for each in (default, low, high)]
    except (TypeError, ValueError):
        raise Fault(
            f'gives the parameter "{name}" neither a number nor (default, low, high, help)'
        ) from None
    return "\t".join(["parameter", one_line(name), *numbers, one_line(words)])


class Controller:
    def __init__(self, module: ModuleType) -> None:
        if not callable(getattr(module, "update", None)):
            raise Fault("has no function update(inputs, parameters)")
        self.module = module
        self.inputs = names_in(module, "INPUTS")
        self.outputs = names_in(module, "OUTPUTS")
        self.logs = names_in(module, "LOGS")
        parameters = getattr(module, "PARAMETERS", {})
        if not isinstance(parameters, dict):
            raise Fault("has PARAMETERS that are not a dict")
        self.parameters = dict(parameters)

    def declarations(self) -> str:
        lines = [parameter_line(*each) for each in self.parameters.items()]
        for kind, names in ("input", self.inputs), ("output", self.outputs), ("log", self.logs):
            lines += [f"{kind}\t{one_line(name)}" for name in names]
        return "\n".join(lines)

    def update(self, given: tuple[float, ...]) -> list[float]:
        answer = self.module.update(
            dict(zip(self.inputs, given[len(self.parameters):])), dict(zip(self.parameters, given))
        )
        if not isinstance(answer, dict):
            raise Fault(f"returned {type(answer).__name__} in place of a dict")
        numbers = []
        for name in self.outputs + self.logs:
            try:
                numbers.append(float(answer[name]))
            except (KeyError, TypeError, ValueError):
                raise Fault(f'returned no number for "{name}"') from None
        return numbers


def send_text(channel: socket.socket, text: str) -> None:
    data = text.encode(errors="replace")
    channel.sendall(struct.pack("=I", len(data)) + data)


def serve(channel: socket.socket, controller: Controller, path: str) -> None:
    given = struct.Struct(f"={1 + len(controller.parameters) + len(controller.inputs)}d")
    count = len(controller.outputs) + len(controller.logs)
    answer = struct.Struct(f"={1 + count}d")
    while len(data := channel.recv(given.size, socket.MSG_WAITALL)) == given.size:
        try:
            numbers = controller.update(given.unpack(data)[1:])
        except BaseException as error:  # sys.exit() too
            channel.sendall(answer.pack(1, *[0] * count))
            send_text(channel, cause_of(error, path))
            return
        channel.sendall(answer.pack(0, *numbers))


def end_with_trundle() -> None:
    """Ends all that the controller has started, even if it hangs and Trundle is killed."""
    hang_up = select.poll()
    hang_up.register(CHANNEL, select.POLLHUP)
    hang_up.poll()
    if os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)


def main(path: str) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    channel = socket.socket(fileno=CHANNEL)
    # A child that kept the channel open would make a crash look like a hang.
    channel.set_inheritable(False)
    os.register_at_fork(after_in_child=channel.close)
    watcher = threading.Thread(target=end_with_trundle, daemon=True)
    watcher.start()
    try:
        controller = Controller(load(path))
        declarations = controller.declarations()
    except BaseException as error:
        send_text(channel, "fault\t" + one_line(cause_of(error, path)))
    else:
        send_text(channel, declarations)
        serve(channel, controller, path)
    watcher.join()


if __name__ == "__main__":
    main(sys.argv[1])
