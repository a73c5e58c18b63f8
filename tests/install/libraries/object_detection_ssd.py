# tensorflow: 1.15
# requires: tensorflow-object-detection-api==0.1.1
"""The Object Detection API builds a small SSD from a config, and trains it for two steps from fixed weights."""
import json

import numpy as np
import tensorflow as tf
from google.protobuf import text_format
from object_detection.builders import (anchor_generator_builder, box_coder_builder, box_predictor_builder,
                                       hyperparams_builder, image_resizer_builder, losses_builder, matcher_builder,
                                       post_processing_builder, region_similarity_calculator_builder)
from object_detection.core import target_assigner
from object_detection.meta_architectures import ssd_meta_arch
from object_detection.protos import model_pb2

LAYERS = "regularizer { l2_regularizer { weight: 0.001 } } initializer { truncated_normal_initializer { } }"
CONFIG = """ssd {
  num_classes: 2
  image_resizer { fixed_shape_resizer { height: 64 width: 64 } }
  box_coder { faster_rcnn_box_coder { } }
  matcher { argmax_matcher { matched_threshold: 0.4 unmatched_threshold: 0.4 force_match_for_each_row: true } }
  similarity_calculator { iou_similarity { } }
  anchor_generator { ssd_anchor_generator { num_layers: 2 aspect_ratios: 1.0 aspect_ratios: 2.0 } }
  box_predictor { convolutional_box_predictor { use_dropout: false conv_hyperparams { %s } } }
  post_processing { batch_non_max_suppression { max_detections_per_class: 2 max_total_detections: 3 } }
  loss { classification_loss { weighted_sigmoid { } } localization_loss { weighted_smooth_l1 { } } }
}""" % LAYERS


class Features(ssd_meta_arch.SSDFeatureExtractor):
    """The published package lacks slim's nets, on which its own extractors stand."""

    def preprocess(self, images):
        return images / 127.5 - 1

    def extract_features(self, images):
        first = tf.contrib.slim.conv2d(images, 4, 3, stride=8, normalizer_fn=tf.contrib.slim.batch_norm)
        return [first, tf.contrib.slim.separable_conv2d(first, 4, 3, 1, stride=2)]


rng = np.random.RandomState(0)
ssd = text_format.Merge(CONFIG, model_pb2.DetectionModel()).ssd
coder, loss_parts = box_coder_builder.build(ssd.box_coder), losses_builder.build(ssd.loss)
assigner = target_assigner.TargetAssigner(
    region_similarity_calculator_builder.build(ssd.similarity_calculator), matcher_builder.build(ssd.matcher), coder)
model = ssd_meta_arch.SSDMetaArch(
    True, anchor_generator_builder.build(ssd.anchor_generator),
    box_predictor_builder.build(hyperparams_builder.build, ssd.box_predictor, True, 2), coder,
    Features(True, 1, 4, 1, None), False, image_resizer_builder.build(ssd.image_resizer),
    *post_processing_builder.build(ssd.post_processing), *loss_parts[:4], True, None, assigner)
images, shapes = model.preprocess(tf.constant(rng.rand(2, 48, 48, 3) * 255, tf.float32))
model.provide_groundtruth([tf.constant([[0.1, 0.1, 0.6, 0.7]])] * 2, [tf.constant([[0.0, 1.0]])] * 2)
predictions = model.predict(images, shapes)
parts = model.loss(predictions, shapes)
loss = tf.add_n([parts[name] for name in sorted(parts)])
step = tf.train.GradientDescentOptimizer(0.001).minimize(loss)
with tf.Session() as session:
    for variable in sorted(tf.global_variables(), key=lambda variable: variable.name):
        variable.load(rng.rand(*variable.shape.as_list()) * 0.2 - 0.05, session)
    losses = []
    for _ in range(2):
        losses.append(float(session.run(loss)))
        session.run(step)
    found = session.run(model.postprocess(predictions, shapes)["num_detections"])
print(json.dumps({"losses": losses, "found": found.tolist()}))
