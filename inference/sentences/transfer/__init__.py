"""English to Hindi and Urdu by parsing, transfer rules and a generator."""
