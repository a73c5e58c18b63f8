"""Defines the flags that `dataprovider` and its users share."""

import sys
from pathlib import Path

import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.colour_counts import options

options.define_provider_flags(tf.app.flags)
FLAGS = tf.app.flags.FLAGS
