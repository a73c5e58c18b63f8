# tensorflow: 1.12
"""What the tests of old projects lean on: mocks in private modules, message comparisons and a fake writer."""

import json
import tempfile

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import test_util
from tensorflow.python.platform import tf_logging

results = {}


class Tests(tf.test.TestCase):
    @test_util.run_in_graph_and_eager_modes(reset_test=True)
    def test_both_modes(self):
        results.setdefault("modes", []).append(tf.executing_eagerly())

    def test_messages(self):
        self.assertProtoEquals("value { simple_value: 0.1 }", tf.Summary(value=[{"simple_value": 0.10000001}]))
        with self.assertRaises(AssertionError):
            self.assertProtoEquals("value { simple_value: 0.1 }", tf.Summary(value=[{"simple_value": 0.2}]))

    def test_mocked_log(self):
        hook = tf.train.LoggingTensorHook({"answer": tf.constant(42)}, every_n_iter=1)
        nothing = tf.no_op()
        with tf.test.mock.patch.object(tf_logging, "info") as info, tf.train.MonitoredSession(hooks=[hook]) as session:
            session.run(nothing)
        results["logged"] = "answer = 42" in str(info.call_args_list)

    def test_fake_writer(self):
        tf.contrib.testing.FakeSummaryWriter.install()
        writer = tf.summary.FileWriterCache.get("nowhere")
        tf.contrib.testing.FakeSummaryWriter.uninstall()
        writer.add_summary(tf.Summary(value=[{"tag": "loss", "simple_value": 2}]), 7)
        writer.assert_summaries(self, "nowhere", expected_summaries={7: {"loss": 2}})

    def test_event_files(self):
        folder = tempfile.mkdtemp()
        with tf.summary.FileWriter(folder) as writer:
            for step in 2, 1:
                writer.add_summary(tf.Summary(value=[{"tag": "loss", "simple_value": step}]), step)
        events = tf.contrib.testing.latest_summaries(folder)
        tf.contrib.testing.assert_summary(["loss"], {"loss": 2}, events[0].summary)
        results["scalars"] = tf.contrib.testing.simple_values_from_events(events, ["loss"])

    def test_calls_of_a_layer(self):
        layer, first, second = tf.layers.BatchNormalization(), tf.ones([2, 3]), tf.ones([4, 3])
        layer(first, training=True), layer(second * 2, training=True)
        results["layer"] = len(layer.get_updates_for([second])), len(layer.updates)


outcome = Tests().defaultTestResult()
for name in sorted(vars(Tests)):
    if name.startswith("test_"):
        Tests(name).run(outcome)
results["faults"] = [text for _, text in outcome.errors + outcome.failures]
exec("results['executed'] = np.ones(1, 'u1').tostring().hex()", {"np": np, "results": results})
print(json.dumps(results, sort_keys=True))
