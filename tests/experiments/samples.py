"""An invented language in which -a becomes -o, -uk becomes -uak, and -i stays."""

from itertools import product

STEMS = ["".join(letters) for letters in product("bdgl", "aiu", "mnr")]
PAIRS = [(stem + old, stem + new) for stem in STEMS for old, new in (("a", "o"), ("uk", "uak"), ("i", "i"))]
