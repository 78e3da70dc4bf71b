"""A small controller for the built-in cart-pole, to start your own from.

    trundle-cli run cart-pole --plugin cart_pole_example.py
"""

INPUTS = ["target", "command_speed", "position", "velocity", "angle", "rate"]
OUTPUTS = ["force"]
LOGS = ["error_m"]
# Each is a default; or a default, the two ends of its slider, and some help.
PARAMETERS = {
    "k_angle": (60.0, 20.0, 150.0, "Force for each radian of lean"),
    "k_rate": (12.0, 2.0, 30.0, "Force for each rad/s of it"),
    "k_position": 8.0,
    "k_velocity": 10.0,
}


def update(seen: dict[str, float], gains: dict[str, float]) -> dict[str, float]:
    error = seen["position"] - seen["target"]
    force = (
        gains["k_angle"] * seen["angle"]
        + gains["k_rate"] * seen["rate"]
        + gains["k_position"] * error
        + gains["k_velocity"] * (seen["velocity"] - seen["command_speed"])
    )
    return {"force": force, "error_m": error}
