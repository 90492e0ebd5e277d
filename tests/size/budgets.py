"""The most bytes that each set of features may take on a Cortex-M0."""
from collections import namedtuple

# `program` is a file in programs/. `implied` matches what it may link without naming it.
FeatureSet = namedtuple("FeatureSet", "program title flash stack implied", defaults=[""])

# A null format means this one.
DEFAULT_FORMAT = "cby_format_rgba8888"

SETS = [
    FeatureSet("slots", "slots alone", 512, 9999),
    FeatureSet("pool", "pool: init, alloc, free", 3584, 256),
    FeatureSet("cache", "cache: init, get, next_frame", 6144, 9999),
    FeatureSet("glyphs", "A8 atlas, glyphs drawn in place", 99999, 9999, DEFAULT_FORMAT),
    FeatureSet("uploads", "  with uploads and compaction", 99999, 9999, DEFAULT_FORMAT),
    FeatureSet("images", "A8 atlas, glyphs blitted", 99999, 9999, DEFAULT_FORMAT),
    FeatureSet("tiles", "the GBA's preset and a blit", 99999, 9999,
               DEFAULT_FORMAT + "|cby_format_(index[48]|bgr555)|cby_layout_tiles"),
    FeatureSet("dilation", "dilation with a mask", 99999, 9999, DEFAULT_FORMAT + "|cby_format_a1"),
    FeatureSet("skyline", "one skyline pass", 99999, 9999),
    FeatureSet("best", "best packing", 99999, 9999, "cby_packer_.*"),
    FeatureSet("stored", "stored pool: open, find, image", 99999, 9999, DEFAULT_FORMAT),
    FeatureSet("everything", "everything", 99999, 9999),
]

ARENA_PER_ITEM = {"slots": 8, "pool": 50, "cache": 64, "atlas": 66}
