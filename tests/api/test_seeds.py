import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("release", ["1.4", "1.12", "1.15"])
def test_gradients_move_the_next_seed_as_they_did(release, tf1, tmp_path):
    result = tf1("run", "--tf", release, HERE / "data" / "gradient_seeds.py", cwd=tmp_path)
    recorded = HERE.parent / "goldens" / "seeds" / f"gradients-{release}.json"
    assert json.loads(result.stdout) == json.loads(recorded.read_text())


def test_a_seed_that_is_set_after_gradients_gives_the_notice(run_old):
    source = """
        import tensorflow as tf
        weights = tf.Variable([1.0, 2.0])
        tf.gradients(tf.reduce_sum(weights * weights), weights)
        tf.set_random_seed(1)
        tf.random_normal([2])
    """
    assert "before the seed was set" in run_old(source, tf="1.4").stderr
