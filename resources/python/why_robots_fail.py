"""Usage: why_robots_fail.py [STUDY]. Draws robots from a study's ranges, and shows what sets apart
those that fail. It needs pandas.
"""

import sys

import numpy as np
import pandas as pd  # type: ignore

import trundle

study = trundle.load(sys.argv[1] if len(sys.argv) > 1 else "cart-pole")
if len(sys.argv) == 1:
    # The built-in robots all pass, so give this one a slower sensor.
    study["uncertainty.sensor_delay"] = ["0 ms", "80 ms"]

result = study.qualify(samples=200)
print(result.summary)

runs = pd.DataFrame(result.runs)
print("\nThe share of runs that pass:")
print(runs.groupby("scenario", sort=False)["passed"].mean().to_string())

robots = pd.DataFrame(result.configurations).set_index("configuration")
fails = ~runs.groupby("configuration")["passed"].all()
if fails.any() and not fails.all():
    print("\nThe parameters that go most with failure, by their correlation:")
    correlations = robots.corrwith(fails.astype(float))
    print(correlations.sort_values(key=abs, ascending=False).head(3).round(2).to_string())

model = study.linear(configuration="nominal").model
print("\nThe poles of the nominal robot with no controller, in rad/s:")
print(np.sort(np.linalg.eigvals(model.A)).round(2))
