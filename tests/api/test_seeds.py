import json
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("release", ["1.4", "1.12", "1.15"])
def test_gradients_move_the_next_seed_as_they_did(release, tf1, tmp_path):
    result = tf1("run", "--tf", release, HERE / "data" / "gradient_seeds.py", cwd=tmp_path)
    recorded = HERE.parent / "goldens" / "seeds" / f"gradients-{release}.json"
    assert json.loads(result.stdout) == json.loads(recorded.read_text())


@pytest.mark.parametrize("release", ["1.8", "1.15"])
def test_empty_lists_and_outer_values_move_the_next_seed_as_they_did(release, tf1, tmp_path):
    result = tf1("run", "--tf", release, HERE / "data" / "call_seeds.py", cwd=tmp_path)
    recorded = HERE.parent / "goldens" / "seeds" / f"calls-{release}.json"
    assert json.loads(result.stdout) == json.loads(recorded.read_text())


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.3", "1.4", "1.5", "1.8", "1.12", "1.15"])
def test_with_the_wheel_gradients_through_loops_do_so_too(release, tf1, tmp_path):
    script = shutil.copy(HERE / "data" / "loop_gradient_seeds.py", tmp_path)
    assert tf1("install", "--tf", release, tmp_path).returncode == 0
    recorded = HERE.parent / "goldens" / "seeds" / f"loops-{release}.json"
    assert json.loads(tf1("run", script, cwd=tmp_path).stdout) == json.loads(recorded.read_text())


def test_a_seed_that_is_set_after_gradients_gives_the_notice(run_old):
    source = """
        import tensorflow as tf
        weights = tf.Variable([1.0, 2.0])
        tf.gradients(tf.reduce_sum(weights * weights), weights)
        tf.set_random_seed(1)
        tf.random_normal([2])
    """
    assert "before the seed was set" in run_old(source, tf="1.4").stderr
