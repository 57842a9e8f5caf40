"""The product's settings, with the load benchmark's yardstick among the addresses."""

from lexsphere.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load_urls"
