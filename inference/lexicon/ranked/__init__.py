"""The default engine: many sources suggest and describe candidates, and one ranker weighs them."""
